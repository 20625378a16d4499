#include <carom/props/search/bugs/grouping.hpp>

#include <carom/props/search/bugs/common_needs.hpp>
#include <carom/props/search/bugs/kinship.hpp>
#include <carom/props/search/bugs/naming.hpp>

#include <bit>

namespace carom {
namespace {

/// Diagnosed buckets that are alike, the best first, and the signatures that they stand for.
struct Cluster {
    std::vector<const Bucket*> members;
    std::vector<Signature> signatures;
    Bug bug;
    bool follows = true;  ///< See `Company`.
};

/// One cluster for each bucket that had to be diagnosed.
std::vector<Cluster> examine(Buckets& buckets, const Diagnose& diagnose) {
    std::vector<Signature> plainest = plainest_of(buckets);
    const auto turn = [](const Signature& signature) {
        return std::tuple(is_symptom(mechanism_of(signature)), std::popcount(signature.traits.bits),
                          signature);
    };
    std::ranges::sort(plainest, [&](const auto& a, const auto& b) { return turn(a) < turn(b); });
    std::vector<Cluster> clusters;
    std::vector<std::size_t> places;
    for (const Signature& signature : plainest) {
        Bucket& bucket = buckets.at(signature);
        const auto cause = std::ranges::find_if(clusters, [&](const Cluster& cluster) {
            return accounts_for(cluster.members.front()->diagnosis.value(), signature, bucket);
        });
        places.push_back(cause - clusters.begin());
        if (cause != clusters.end()) continue;
        if (!bucket.diagnosis) bucket.diagnosis = diagnose(bucket);
        clusters.push_back({{&bucket}});
    }
    for (const auto& entry : buckets) {
        const auto stands = [&](const Signature& plain) { return stands_for(plain, entry.first); };
        const auto plain = std::ranges::find_if(plainest, stands);
        clusters[places[plain - plainest.begin()]].signatures.push_back(entry.first);
    }
    return clusters;
}

/// Gives each group to the first one before it that takes it. None joins two, which would make one of two
/// bugs.
template <class Group, class Takes, class Join>
void fold(std::vector<Group>& groups, const Takes& takes, const Join& join) {
    std::vector<Group> kept;
    for (Group& group : groups) {
        const auto taker =
            std::find_if(kept.begin(), kept.end(), [&](const Group& other) { return takes(other, group); });
        taker == kept.end() ? kept.push_back(std::move(group)) : join(*taker, group);
    }
    groups = std::move(kept);
}

void join_alike(std::vector<Cluster>& clusters) {
    const auto best = [](const Cluster& cluster) -> const Diagnosis& {
        return cluster.members.front()->diagnosis.value();
    };
    std::ranges::stable_sort(
        clusters, [&](const Cluster& a, const Cluster& b) { return is_nearer_the_cause(best(a), best(b)); });
    fold(
        clusters,
        [&](const Cluster& cluster, const Cluster& next) {
            return std::ranges::any_of(cluster.members, [&](const Bucket* member) {
                return are_alike(member->diagnosis.value(), best(next));
            });
        },
        [](Cluster& cluster, const Cluster& next) {
            cluster.members.push_back(next.members.front());
            cluster.signatures.insert(cluster.signatures.end(), next.signatures.begin(),
                                      next.signatures.end());
        });
}

void add_up(Bug& bug, const Buckets& buckets) {
    std::ranges::sort(bug.signatures);
    std::map<std::pair<Breach, Site>, std::uint64_t> tables;
    std::uint64_t opened = 0;
    bug.properties = {bug.diagnosis.finding.property};
    bug.tables = 1;
    bug.is_excused = true;
    for (const Signature& signature : bug.signatures) {
        const Bucket& bucket = buckets.at(signature);
        opened += bucket.opened;
        bug.tables =
            std::max({bug.tables, opened, tables[{signature.breach, signature.site}] += bucket.tables});
        bug.is_excused = bug.is_excused && bucket.is_excused;
        const Property property = info_of(signature.breach).property;
        if (std::count(bug.properties.begin(), bug.properties.end(), property) == 0) {
            bug.properties.push_back(property);
        }
    }
}

Bug bug_of(const Cluster& cluster, const Buckets& buckets) {
    std::vector<const Diagnosis*> like;
    for (const Bucket* member : cluster.members) like.push_back(&member->diagnosis.value());
    const Bucket& best = *cluster.members.front();
    Bug bug{.family = best.family,
            .seed = best.seed,
            .diagnosis = common_to(like),
            .signatures = cluster.signatures};
    add_up(bug, buckets);
    bug.id = id_of(bug.diagnosis);
    bug.title = title_of(bug.diagnosis);
    return bug;
}

bool brings_about(const Cluster& cause, const Cluster& effect) {
    Company company{double(effect.bug.tables) / double(cause.bug.tables), effect.follows};
    for (const Bucket* member : effect.members) {
        company.excess = std::max(company.excess, member->diagnosis.value().finding.excess);
    }
    const Diagnosis& seen = effect.members.front()->diagnosis.value();
    const auto is_elsewhere_too = [&](const Diagnosis& here) {
        return std::ranges::any_of(effect.members, [&](const Bucket* member) {
            const Diagnosis& there = member->diagnosis.value();
            return here.finding.signature.site != Site::nothing && !needs_several(there) &&
                   !needs_several(here) && are_alike(here, there);
        });
    };
    return cause.bug.id == effect.bug.id || explains(cause.bug.diagnosis, seen, company) ||
           std::ranges::any_of(cause.members, [&](const Bucket* member) {
               const Diagnosis& own = member->diagnosis.value();
               // A tangle that needs more than its bug does may be of both bugs.
               if (needs_several(own) && !cause.bug.diagnosis.needs.has_all(telling_needs(own))) return false;
               return is_elsewhere_too(own) ||
                      (!cause.bug.diagnosis.measured && explains(own, seen, company));
           });
}

}  // namespace

std::vector<Bug> find_bugs(Buckets& buckets, const Diagnose& diagnose) {
    std::vector<Cluster> clusters = examine(buckets, diagnose);
    join_alike(clusters);
    for (Cluster& cluster : clusters) {
        cluster.bug = bug_of(cluster, buckets);
        cluster.follows = std::ranges::all_of(cluster.signatures, [&](const Signature& signature) {
            return buckets.at(signature).opened == 0;
        });
    }
    std::ranges::stable_sort(clusters, [](const Cluster& a, const Cluster& b) {
        return is_nearer_the_cause(a.bug.diagnosis, b.bug.diagnosis);
    });
    // A rare failure may come of a common one, and hardly the other way round.
    std::uint64_t most = 0;
    for (const Cluster& cluster : clusters) most = std::max(most, cluster.bug.tables);
    std::ranges::stable_partition(clusters, [&](const Cluster& cluster) {
        return 16 * cluster.bug.tables >= most && !is_symptom(mechanism_of(cluster.bug.diagnosis));
    });
    fold(clusters, brings_about, [&](Cluster& cause, const Cluster& effect) {
        cause.bug.signatures.insert(cause.bug.signatures.end(), effect.signatures.begin(),
                                    effect.signatures.end());
        add_up(cause.bug, buckets);
    });
    std::vector<Bug> bugs;
    for (Cluster& cluster : clusters) bugs.push_back(std::move(cluster.bug));
    // A dead engine hides all else, and a symptom may go when another bug does.
    const auto urgency = [](const Bug& bug) {
        const Mechanism mechanism = mechanism_of(bug.diagnosis);
        return std::tuple(mechanism <= Mechanism::numbers, !is_symptom(mechanism), bug.tables);
    };
    std::ranges::stable_sort(bugs, [&](const Bug& a, const Bug& b) { return urgency(a) > urgency(b); });
    return bugs;
}

const Bug* bug_with(std::span<const Bug> bugs, const Signature& signature) {
    const auto found = std::ranges::find_if(
        bugs, [&](const Bug& bug) { return std::ranges::binary_search(bug.signatures, signature); });
    return found == bugs.end() ? nullptr : &*found;
}

void accept(std::span<Bug> bugs, std::span<const std::string> ids) {
    for (Bug& bug : bugs) {
        if (std::ranges::contains(ids, bug.id)) bug.standing = Standing::accepted;
    }
}

}  // namespace carom
