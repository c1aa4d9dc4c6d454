// link: -labsl_hash -labsl_city -labsl_low_level_hash -labsl_raw_hash_set -labsl_strings -labsl_str_format_internal
// link: -labsl_status -labsl_statusor -labsl_throw_delegate
#include <absl/container/btree_map.h>
#include <absl/container/flat_hash_map.h>
#include <absl/status/statusor.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>
#include <iostream>

using Counts = absl::flat_hash_map<std::string, int>;

absl::StatusOr<int> count_of(const Counts &counts, absl::string_view word) {
    if (auto found = counts.find(word); found != counts.end())
        return found->second;
    return absl::NotFoundError(word);
}

int main() {
    Counts counts;
    for (absl::string_view word : absl::StrSplit("to be or not to be", ' '))
        ++counts[word];
    absl::btree_map<std::string, int> sorted(counts.begin(), counts.end());
    std::cout << absl::StrJoin(sorted, ",", absl::PairFormatter("=")) << '\n';
    std::cout << absl::StrFormat("%03d %s\n", *count_of(counts, "be"), count_of(counts, "is").status().ToString());
}
