#pragma once

#include <carom/props/search/batch/baseline.hpp>
#include <carom/props/search/bugs/grouping.hpp>
#include <carom/props/search/workers/engine_spec.hpp>

#include <filesystem>

namespace carom {

/// Why a run stopped. `running` is what a killed run leaves behind.
enum class Ending : std::uint8_t { done, time, first_finding, crashes, hangs, interrupted, running };

inline constexpr std::array<std::string_view, 7> ending_names{"done",  "time",        "fail-fast", "crashes",
                                                              "hangs", "interrupted", "running"};

struct FamilyResult {
    int version = 0;
    Tally tally;
};

/// A scene file that was played under every check.
struct Replayed {
    std::string file;
    std::vector<Finding> findings;
};

/// The baseline that a run was compared with.
struct BaselineUse {
    std::string file;
    std::uint64_t digest = 0;
    bool motion = true;
    Properties expected;                ///< Checks that applied on these seeds when it was recorded.
    std::vector<std::string> outdated;  ///< Families that it has in another version, and so says nothing of.
    std::uint64_t tables = 0;           ///< That it holds.
    std::optional<std::vector<KnownBug>> bugs;
};

/// The result of a run, of one shard, or of shards merged.
struct Summary {
    EngineSpec engine;
    Skips skip;
    Settings settings;
    SeedRange seeds;   ///< As planned.
    SeedRange played;  ///< Those of which no table is left.
    Shard shard;
    Ending ending = Ending::running;
    std::map<std::string, FamilyResult> families;
    std::vector<std::string> skipped_families;
    Buckets buckets;
    std::vector<Bug> bugs;              ///< Once the run is over.
    std::vector<std::string> accepted;  ///< Ids.
    std::vector<Replayed> regressions;
    std::optional<BaselineUse> baseline;
    double seconds = 0;
};

/// All families together.
Tally total_of(const Summary& summary);

/// The checks that applied in the baseline and now apply nowhere. A shard or a run cut short can't tell.
Properties lost_checks(const Summary& summary);

/// Finds the bugs, and says of each finding which it is and of each bug how it stands. A shard diagnoses all
/// that `merge` may need.
void sort_into_bugs(Summary& summary, const Diagnose& diagnose);

/// Whether the bug's scene is also that of this finding of `family`.
inline bool is_shown_by(const Bug& bug, std::string_view family, const Failure& failure) {
    return bug.id == failure.bug && bug.family == family &&
           bug.diagnosis.finding.property == failure.finding.property;
}

/// What the name of the bug's scene ends in, to tell it from others of the same table and property.
std::string scene_label(const Summary& summary, const Bug& bug);

/// As a baseline of so many seeds keeps it.
KnownBug as_known(const Bug& bug, std::uint64_t seeds);

/// Gives those findings their scenes, once the bugs' are saved.
void share_scenes(Summary& summary);

/// Whether the run played all the tables of its baseline, so that a bug which it lacks is fixed.
bool covers_baseline(const Summary& summary);
/// Those of the baseline that the run lacks.
std::vector<KnownBug> missing_bugs(const Summary& summary);

/// "2 bugs", or "1 fixed, 2 known, 1 new".
std::string standings_text(const Summary& summary);

/// Null if there is none.
const Bug* bug_called(const Summary& summary, std::string_view id);

/// Whether there is a bug that is neither known nor accepted, or a change from the baseline.
bool has_failed(const Summary& summary);

/// The contents of summary.json.
std::string summary_text(const Summary& summary);
/// Throws `InputError`.
Summary read_summary(const std::filesystem::path& path);

struct ShardResult {
    std::string name;  ///< For messages.
    Summary summary;
};

/// The summary of the whole run. Throws `InputError` for a shard that is missing, repeated, unfinished or
/// of another run.
Summary merge_shards(std::vector<ShardResult> shards);

}  // namespace carom
