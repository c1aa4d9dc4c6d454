// Merging and sorting nodes by their `next` pointers alone, for list and forward_list.
// A chain ends in null. No element is copied or moved, and an exception loses no node.
#pragma once
#include <glassc/node.h>
#if __cplusplus >= 202002L
#define __cpp_lib_list_remove_return_type 201806L
#endif

namespace std::__glassc {

// What a list's remove and unique return.
using removal_count = GLASSC_SINCE_20(size_t) GLASSC_BEFORE_20(void);

template <class Links> void append_chain(Links*& chain, Links* rest) noexcept {
    Links** tail = &chain;
    while (*tail) tail = &(*tail)->next;
    *tail = rest;
}

// Moves the nodes of `other` into `chain`. Of two equal elements, chain's comes first.
template <class Node, class Links, class Compare> void merge_chains(Links*& chain, Links*& other, Compare& less) {
    Links** place = &chain;
    for (; *place && other; place = &(*place)->next) {
        if (!less(static_cast<Node*>(other)->value, static_cast<Node*>(*place)->value)) continue;
        Links* taken = other;
        other = taken->next;
        taken->next = *place;
        *place = taken;
    }
    if (other) *place = other;
    other = nullptr;
}

// Ends a chain after so many nodes, and returns the rest.
template <class Links> Links* cut_chain(Links* chain, size_t count) noexcept {
    for (; chain && count > 1; --count) chain = chain->next;
    Links* rest = chain ? chain->next : nullptr;
    if (chain) chain->next = nullptr;
    return rest;
}

// Merges neighbouring runs, which are twice as long in each pass. A forward_list is sorted so.
template <class Node, class Links, class Compare> void sort_in_passes(Links*& chain, Compare& less) {
    for (size_t width = 1, merges = 2; merges > 1; width *= 2) {
        merges = 0;
        for (Links** place = &chain; *place; ++merges) {
            Links* second = __glassc::cut_chain(*place, width);
            Links* rest = __glassc::cut_chain(second, width);
            try {
                __glassc::merge_chains<Node>(*place, second, less);
            } catch (...) {
                __glassc::append_chain(second, rest);
                __glassc::append_chain(*place, second);
                throw;
            }
            while (*place) place = &(*place)->next;
            *place = rest;
        }
    }
}

// Counts in binary: runs[i] is empty or a sorted run of 2^i nodes, and a carry merges two runs.
template <class Node, class Links, class Compare> void sort_chain(Links*& chain, Compare& less) {
    Links* runs[64] = {};
    Links* carry = nullptr;
    try {
        while (chain) {
            carry = chain;
            chain = carry->next;
            carry->next = nullptr;
            Links** run = runs;
            for (; *run; ++run) {
                __glassc::merge_chains<Node>(*run, carry, less);
                std::swap(*run, carry);
            }
            std::swap(*run, carry);
        }
        for (int i = 1; i < 64; ++i) __glassc::merge_chains<Node>(runs[i], runs[i - 1], less);
        chain = runs[63];
    } catch (...) {
        __glassc::append_chain(chain, carry);
        for (Links* run : runs) __glassc::append_chain(chain, run);
        throw;
    }
}

} // namespace std::__glassc
