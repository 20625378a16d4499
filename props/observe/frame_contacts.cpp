#include <carom/props/observe/frame_contacts.hpp>

#include <carom/props/checks/impact.hpp>
#include <carom/props/checks/overlap.hpp>
#include <carom/props/checks/tunnelling.hpp>

#include <utility>

namespace carom {
namespace {

/// How far a ball's path can have strayed from the chord between its two positions.
double straying(const Move& move) {
    return move.disturbed() ? allow::straying(move.stir.travel, move.stir.old_overlap, move.end - move.start)
                            : move.shift_slack;
}

/// Whether either of a pair touches something else as well, or would after a `push`. Its bounces may then
/// cancel within the frame, as in a jam, or the other contact may hide this one, as at a seam.
bool has_company(const FrameScene& frame, const Touch& pair, double push = 0) {
    bool company = false;
    const auto look = [&](const Touch& touch) {
        if (touch == pair || touch.other == ball_id(pair.ball)) return;
        const Encounter other = frame.encounter(touch);
        const double range = frame.margin(other) + length(other.free_velocity) * frame.dt + push;
        company = company || other.depth_at(other.end) > -range;
    };
    frame.for_each_near(pair.ball, look);
    if (pair.other.is_ball()) frame.for_each_near(pair.other.index, look);
    return company;
}

/// Whether the pair went on as if neither were there, whatever else bore their weight. Nothing has then
/// pushed them apart, and their path is the chord. In a jam, pushes cancel unseen.
bool ignore_each_other(const FrameScene& frame, const Encounter& encounter) {
    const Move& move = frame.moves[encounter.touch.ball];
    const Move& other = frame.other_move(encounter.touch);
    if (move.met == Met::jam || other.met == Met::jam) return false;
    const double borne = allow::either_side(move.kick + other.kick);
    const double slack = std::min(move.shift_slack + other.shift_slack + borne * frame.dt,
                                  length(encounter.end - encounter.start) / 4);
    return length_squared(encounter.end - encounter.free_end) < square(slack) &&
           length_squared(encounter.end_velocity - encounter.free_velocity) <=
               square(move.speed_slack + other.speed_slack + borne);
}

/// Whether a push out of that overlap could nudge a third ball. A smaller one has less margin.
bool is_felt(const FrameScene& frame, const Encounter& encounter, double depth) {
    return depth > frame.margin(encounter) / 16;
}

}  // namespace

void FrameContacts::start(const FrameScene& frame) {
    const std::size_t balls = frame.scene->balls.size();
    if (episodes_.size() < balls) episodes_.resize(balls);
    for (std::size_t ball = 0; ball < balls; ++ball) episodes_[ball].clear();
    deep_in_.assign(balls, 0);
    squeezed_in_.assign(balls, 0);
    last_deep_ = 0;
    starting_depths_ = 0;
    balls_touched_ = false;
}

void FrameContacts::note_start(const FrameScene& frame, Index ball) {
    double in_a_wall = 0, in_two_walls = 0;
    frame.for_each_near(ball, [&](const Touch& touch) {
        const Encounter encounter = frame.encounter(ordered(touch));
        const double depth = encounter.depth_at(encounter.end);
        if (depth <= 0) return;
        Episode& episode = episode_of(frame, encounter);
        if (touch.other.is_wall() && episode.given == 0) {
            in_two_walls = std::max(in_two_walls, std::min(in_a_wall, depth));
            in_a_wall = std::max(in_a_wall, depth);
        }
        starting_depths_ += depth - std::exchange(episode.given, depth);
        if (is_felt(frame, encounter, depth)) note_squeezed(frame, touch);
    });
    starting_depths_ += allow::squeezed_out(in_two_walls, frame.scene->balls[ball].radius);
}

void FrameContacts::note_squeezed(const FrameScene& frame, const Touch& touch) {
    for (const BodyId body : {ball_id(touch.ball), touch.other}) {
        if (body.is_ball()) squeezed_in_[body.index] = deep_in_[body.index] = last_deep_ = frame.frame;
    }
}

bool FrameContacts::started_inside(const FrameScene& frame, const Touch& touch) const {
    const Encounter encounter = frame.encounter(ordered(touch));
    const auto& episodes = episodes_[encounter.touch.ball];
    return encounter.depth_at(encounter.start) > 0 &&
           std::ranges::any_of(episodes, [&](const Episode& episode) {
               return episode.touch == encounter.touch && episode.given > 1e-6 * encounter.radius;
           });
}

FrameContacts::Episode& FrameContacts::episode_of(const FrameScene& frame, const Encounter& encounter) {
    std::vector<Episode>& episodes = episodes_[encounter.touch.ball];
    auto episode =
        std::ranges::find_if(episodes, [&](const Episode& e) { return e.touch == encounter.touch; });
    if (episode == episodes.end()) episode = episodes.insert(episodes.end(), {encounter.touch});
    // A pair that lay still in the meantime is still the same overlap.
    const bool goes_on = episode->frame != 0 && encounter.depth_at(encounter.start) > 0;
    if (!goes_on && episode->frame != frame.frame) {
        *episode = {.touch = encounter.touch,
                    .entry = direction(away_from(encounter.shape, encounter.start)),
                    .held = episode->held,
                    .held_frame = episode->held_frame};
    }
    episode->frame = frame.frame;
    return *episode;
}

int FrameContacts::count_held(const FrameScene& frame, const Touch& touch) {
    Episode& episode = episode_of(frame, frame.encounter(ordered(touch)));
    episode.held = episode.held_frame + 1 == frame.frame ? episode.held + 1 : 1;
    episode.held_frame = frame.frame;
    return episode.held;
}

void FrameContacts::watch_pair(const FrameScene& frame, const Touch& touch) {
    if (frame.moves[touch.ball].sank || frame.other_move(touch).sank) return;
    const Encounter encounter = frame.encounter(touch);
    const double cut = encounter.reach - distance_to_chord(encounter.shape, encounter.start, encounter.end);
    if (touch.other.is_ball() && cut > -frame.margin(encounter)) {
        balls_touched_ = true;
    }
    if (cut <= 0) return;
    Episode& episode = episode_of(frame, encounter);
    const double depth = encounter.depth_at(encounter.end);
    watch_closing(frame, encounter, episode, depth);
    watch_passage(frame, encounter, episode, cut);
    watch_depth(frame, encounter, episode, depth);
}

void FrameContacts::watch_depth(const FrameScene& frame, const Encounter& encounter, Episode& episode,
                                double depth) {
    const Touch& touch = encounter.touch;
    const bool disturbed = (frame.moves[touch.ball].disturbed() || frame.other_move(touch).disturbed()) &&
                           !(depth > frame.tolerated(encounter) / 2 && ignore_each_other(frame, encounter));
    const Stir stir = frame.stir_of(touch);
    const double travel =
        disturbed ? allow::late_depth(stir.travel, stir.push) : length(encounter.end - encounter.start);
    const double guess =
        frame.flight.guess(touch.ball) + (touch.other.is_ball() ? frame.flight.guess(touch.other.index) : 0);
    episode.carried = std::max(episode.carried, travel + guess * frame.dt);
    const double tolerated = frame.tolerated(encounter) + episode.given;
    check_overlap(*frame.verdict, {touch, depth, tolerated + episode.carried});

    const bool squeezed = is_felt(frame, encounter, depth) && has_company(frame, touch, depth);
    if (squeezed) note_squeezed(frame, touch);
    if (depth <= tolerated) {
        episode.deep_since = 0;
        return;
    }
    deep_in_[touch.ball] = last_deep_ = frame.frame;
    if (episode.deep_since == 0 || depth < allow::mended_share * episode.deep) {
        episode.deep_since = frame.frame;
        episode.deep_time = frame.verdict->time();
        episode.deep = depth;
    }
    const auto frames = double(frame.frame - episode.deep_since);
    const double seconds = frame.verdict->time() - episode.deep_time;
    if (allow::time_to_mend(frames, frame.dt, seconds)) {
        const double crammed =
            allow::crammed(starting_depths_ - episode.given, allow::skin(frame.tolerance, encounter.radius),
                           length(encounter.end_velocity) * frame.dt);
        // A ball that rattles in a squeeze is at times far deeper than the depth that lasts.
        const double lasting = squeezed ? std::min(depth, episode.deep) : depth;
        check_lasting_overlap(*frame.verdict, {touch, lasting, tolerated + (squeezed ? crammed : 0)},
                              seconds);
        if (depth > episode.deep / allow::mended_share) episode.deep_since = 0;
    }
}

void FrameContacts::watch_passage(const FrameScene& frame, const Encounter& encounter, Episode& episode,
                                  double cut) const {
    const Touch& touch = encounter.touch;
    const Vec2 chord = encounter.end - encounter.start;
    const Vec2 from = away_from(encounter.shape, encounter.start);
    const Vec2 to = away_from(encounter.shape, encounter.end);
    const double tolerated = frame.tolerated(encounter) + episode.given;
    const double per_step = length(encounter.free_velocity) * frame.dt;
    const Move& move = frame.moves[touch.ball];
    const Move& other = frame.other_move(touch);
    const double stray = cut > tolerated && ignore_each_other(frame, encounter)
                             ? move.shift_slack + other.shift_slack
                             : straying(move) + straying(other);
    const bool far_side = !is_zero(to) && dot(direction(to), episode.entry) < -0.5;
    const bool clear = encounter.depth_at(encounter.end) <= 0;
    episode.pierced =
        episode.pierced || is_zero(to) || (cut >= encounter.reach && stray + tolerated < encounter.reach);
    // A pair that is crammed together for want of room has no sides to keep.
    const double others = starting_depths_ - episode.given;
    if (touch.other.is_ball() && others > encounter.radius &&
        encounter.reach < tolerated + allow::crammed(others, 0, per_step) && has_company(frame, touch)) {
        return;
    }
    // A centre may dip past a thin wall and be put back, so a ball that is still in it hasn't gone through
    // yet.
    if (episode.pierced && far_side) {
        if (!clear && ++episode.beyond <= allow::late_frames) return;
        return check_tunnelling(
            *frame.verdict,
            {touch, encounter.reach, std::min(tolerated, encounter.reach / 2) + episode.given}, per_step);
    }
    const bool coming_back = std::exchange(episode.beyond, 0) > 0;
    if (!coming_back && dot(from, chord) < 0 && dot(to, chord) >= 0 && !is_zero(to)) {
        const double late = std::clamp(encounter.depth_at(encounter.start), 0.0, episode.carried);
        check_tunnelling(*frame.verdict, {touch, cut, tolerated + late + stray}, per_step);
    }
}

void FrameContacts::watch_closing(const FrameScene& frame, const Encounter& encounter, Episode& episode,
                                  double depth) {
    const Touch& touch = encounter.touch;
    const Move& move = frame.moves[touch.ball];
    const Move& other = frame.other_move(touch);
    const Vec2 away = away_from(encounter.shape, encounter.end);
    const double closing = -dot(encounter.end_velocity, is_zero(away) ? episode.entry : direction(away));
    const double slack = frame.verdict->tolerance().precision * length(encounter.end_velocity) +
                         frame.flight.impact_slack(move, 0) + other.speed_slack +
                         allow::either_side(move.kick + other.kick);
    const bool ignored = !move.disturbed() && !other.disturbed() && closing > slack &&
                         depth > frame.margin(encounter) && !has_company(frame, touch);
    episode.unanswered = ignored ? episode.unanswered + 1 : 0;
    check_answered(*frame.verdict, touch, closing, episode.unanswered);
}

void FrameContacts::watch_pocket(const FrameScene& frame, const Touch& touch) {
    const Move& move = frame.moves[touch.ball];
    if (move.sank) return;
    const Encounter encounter = frame.encounter(touch);
    const double cut = encounter.reach - distance_to_chord(encounter.shape, encounter.start, encounter.end);
    const double started = encounter.depth_at(encounter.start);
    const double edge = allow::pocket_edge(frame.tolerance, encounter.radius, move.end) + frame.grain;
    if (const double depth = encounter.depth_at(encounter.end); depth > 0) {
        Episode& episode = episode_of(frame, encounter);
        episode.unanswered = depth > edge && !move.disturbed() ? episode.unanswered + 1 : 0;
        check_sunk(*frame.verdict, {touch, depth, edge}, episode.unanswered);
        if (depth > edge) deep_in_[touch.ball] = last_deep_ = frame.frame;
    }
    // A ball that has only just got there may sink in the next frame.
    if (encounter.depth_at(encounter.end) > 0 && started <= 0) return;
    check_tunnelling(*frame.verdict,
                     {touch, cut, std::max(edge, frame.tolerated(encounter)) + straying(move)},
                     length(move.velocity) * frame.dt);
}

}  // namespace carom
