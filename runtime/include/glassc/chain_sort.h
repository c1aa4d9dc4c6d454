// Merging and sorting nodes by their `next` pointers alone, for list and forward_list.
// A chain ends in null. No element is copied or moved, and an exception loses no node.
#pragma once
#include <glassc/node.h>

namespace std::__glassc {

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
