// Bugs as summaries have them, and buckets as a shard hands them to `merge`. The readers throw `InputError`
// or the JSON library's exceptions.
#pragma once

#include <carom/props/files/json.hpp>
#include <carom/props/search/bugs/buckets.hpp>

namespace carom {

Json bugs_json(std::span<const Bug> bugs);
/// Its diagnosis has what is shown of it, and no scene.
Bug stored_bug(const Json& json);

/// "sideways wall box corner".
std::string to_text(const Signature& signature);
Signature stored_signature(const std::string& text);

Json buckets_json(const Buckets& buckets);
Buckets stored_buckets(const Json& json);

}  // namespace carom
