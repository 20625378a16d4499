#pragma once

#include <carom/props/observe/judge.hpp>

#include <variant>

namespace carom {

/// Frames and shots, kept so that they can be judged again against other constants.
class Recording final : public Watcher {
  public:
    Recording(Scene played, const Judge::Terms& terms) : scene(std::move(played)), terms_(terms) {}

    void legs(double /*time*/, const Motion& /*motion*/) override { states_ = most_states; }
    void frame(const Frame& frame) override;
    void shot(double time, Index ball, const BallState& state) override;

    /// False if the motion was too long to keep, or came as legs.
    [[nodiscard]] bool is_whole() const { return states_ < most_states; }

    /// How much of their tolerances these checks use up, had the motion been of `claimed`. Above 1 is a
    /// finding.
    [[nodiscard]] double strain_on(const Scene& claimed, Properties properties, Judge& judge) const;

    Scene scene;

  private:
    static constexpr std::size_t most_states = 20'000;

    struct KeptFrame {
        double time = 0;
        double span = 0;
        std::vector<BallState> balls;
        std::optional<Blur> blur;
        std::vector<double> guesses;
    };

    struct KeptShot {
        double time = 0;
        Index ball = 0;
        BallState state;
    };

    Judge::Terms terms_;
    std::vector<std::variant<KeptFrame, KeptShot>> events_;
    std::size_t states_ = 0;
};

}  // namespace carom
