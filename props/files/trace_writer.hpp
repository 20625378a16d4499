#pragma once

#include <carom/props/files/disk.hpp>
#include <carom/props/model/stream.hpp>

namespace carom {

/// Appends motion to a file, as JSON Lines.
class TraceWriter final : public Watcher {
  public:
    explicit TraceWriter(FileWriter& file) : file_(file) {}

    void legs(double time, const Motion& motion) override;
    void frame(const Frame& frame) override;
    void shot(double time, Index ball, const BallState& state) override;

  private:
    void begin(std::string_view type, double time);
    std::string& key(std::string_view name);
    void add_state(Index ball, const BallState& state);
    void add_frame_entry(const BallState& ball);
    void add_leg(const Motion& motion, const Leg& leg);
    void add_impact(const Motion& motion, const Impact& impact);

    FileWriter& file_;
    std::string text_;
};

/// Appends `[x, y]`.
void append_pair(std::string& text, Vec2 pair);

}  // namespace carom
