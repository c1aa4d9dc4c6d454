// Seeded random operations, and a digest of all that they cause: every construction, assignment, `<`
// and destruction of an element, in order. Define VERBOSE to print the events themselves.
#pragma once
#include <cstdio>

inline unsigned long seed = 1;

inline int below(unsigned long bound) {
    seed = seed * 6364136223846793005 + 1442695040888963407;
    return bound ? (seed >> 33) % bound : 0;
}

inline unsigned long digest = 0;
inline long alive = 0;

inline void note(const char* event, long value) {
#ifdef VERBOSE
    std::printf("%s %ld\n", event, value);
#endif
    for (; *event; ++event) digest = digest * 1099511628211 + *event;
    digest = digest * 1099511628211 + value;
}

inline void report(const char* title) {
    std::printf("%s: %016lx, %ld alive\n", title, digest, alive);
    digest = 0;
    seed = 1;
}

// Elements are equal if their values agree but for the last digit, which tells equal ones apart.
template <bool NothrowMove> struct Element {
    int value;

    Element() : value(0) { born("default"); }
    Element(int value) : value(value) { born("make"); }
    Element(const Element& other) : value(other.value) { born("copy"); }
    Element(Element&& other) noexcept(NothrowMove) : value(other.value) { born("move"), other.value = -1; }
    ~Element() { note("destroy", value), --alive; }
    Element& operator=(const Element& other) {
        return note("replace", value), note("copy=", value = other.value), *this;
    }
    Element& operator=(Element&& other) noexcept(NothrowMove) {
        int taken = other.value;
        other.value = -1;
        return note("replace", value), note("move=", value = taken), *this;
    }

    void born(const char* how) { note(how, value), ++alive; }
    bool operator==(const Element& other) const { return value / 10 == other.value / 10; }
    bool operator<(const Element& other) const { return note("<", value * 1000 + other.value), value / 10 < other.value / 10; }
};

inline void note_element(long value) { note("holds", value); }
template <bool NothrowMove> void note_element(const Element<NothrowMove>& element) { note("holds", element.value); }
template <class Pair, class = typename Pair::first_type> void note_element(const Pair& both) {
    note_element(both.first), note_element(both.second);
}

template <class Range> void note_all(const Range& range) {
    for (const auto& element : range) note_element(element);
}
