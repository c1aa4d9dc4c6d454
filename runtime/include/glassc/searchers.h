// Patterns for std::search [func.search]. All three find the same match, and here by the same plain search.
#pragma once
#include <glassc/function_objects.h>
#include <glassc/hash.h>
#include <glassc/searching.h>

namespace std {

template <class Pattern, class Equal = equal_to<>> class default_searcher {
    Pattern first_, last_;
    Equal same_;

public:
    default_searcher(Pattern first, Pattern last, Equal same = Equal()) : first_(first), last_(last), same_(same) {}

    template <class Forward> pair<Forward, Forward> operator()(Forward first, Forward last) const {
        Forward found = std::search(first, last, first_, last_, same_);
        return {found, found == last ? last : std::next(found, std::distance(first_, last_))};
    }
};

#define GLASSC_HASHING_SEARCHER(name) \
    template <class Pattern, class Hash = hash<__glassc::value_of<Pattern>>, class Equal = equal_to<>> \
    struct name : default_searcher<Pattern, Equal> { \
        name(Pattern first, Pattern last, Hash = Hash(), Equal same = Equal()) \
            : default_searcher<Pattern, Equal>(first, last, same) {} \
    };
GLASSC_HASHING_SEARCHER(boyer_moore_searcher)
GLASSC_HASHING_SEARCHER(boyer_moore_horspool_searcher)
#undef GLASSC_HASHING_SEARCHER

} // namespace std
