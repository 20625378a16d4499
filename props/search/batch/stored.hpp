#pragma once

#include <carom/props/files/disk.hpp>
#include <carom/props/files/json.hpp>
#include <carom/props/model/errors.hpp>
#include <carom/props/search/batch/seeds.hpp>

// What the files of summaries and of baselines share.
namespace carom {

inline constexpr int results_format = 1;

/// The start of a stored document, by which carom knows it for its own.
Json new_document(std::string_view kind);

/// Reads a document of that kind and hands it to `take`. Any complaint becomes an `InputError` with the path.
void read_document(const std::filesystem::path& path, std::string_view kind,
                   const std::function<void(const Json&)>& take);

Property stored_property(const std::string& name);
Json range_json(SeedRange seeds);
SeedRange stored_range(const Json& json);

}  // namespace carom
