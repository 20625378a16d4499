#pragma once

#include <carom/props/engines/declaration.hpp>
#include <carom/props/files/disk.hpp>
#include <carom/props/model/stream.hpp>

namespace carom {

/// Appends one scene's motion to a file, as a log.
class TraceWriter final : public Watcher {
  public:
    /// `scene_file` and `engine_name` are as the user gave them.
    TraceWriter(FileWriter& file, const Scene& scene, Declaration engine, const std::string& scene_file,
                const std::string& engine_name);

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
