// A regular expression as a row of steps, and the machine that runs them by backtracking.
//
//     a|bc      0 fork +3   1 'a'   2 jump +3   3 'b'   4 'c'
//
// Jumps are relative, so a part can be copied to repeat it.
#pragma once

#include <cwctype>
#include <glassc/regex_constants.h>
#include <utility>
#include <vector>

namespace std::__glassc {

template <class Char> constexpr char32_t code_of(Char character) { return make_unsigned_t<Char>(character); }

inline bool is_word_character(char32_t code) { return code == '_' || iswalnum(code); }
inline bool is_line_end(char32_t code) { return code == '\n' || code == '\r'; }

// What one pair of brackets, or one escape such as \d, matches.
struct character_set {
    struct kind {
        wctype_t type; // 0 for the characters of a word.
        bool is_wanted;
    };

    vector<pair<char32_t, char32_t>> ranges;
    vector<kind> kinds;
    bool is_negated = false;

    bool lists(char32_t code) const {
        for (auto [low, high] : ranges)
            if (low <= code && code <= high) return true;
        for (auto [type, is_wanted] : kinds)
            if ((type ? iswctype(code, type) != 0 : is_word_character(code)) == is_wanted) return true;
        return false;
    }
};

struct regex_step {
    enum {
        character,     // The operand is its code.
        one_of,        // The operand is the index of a set.
        same_as_group, // A back-reference.
        line_start,
        line_end,
        word_edge, // The operand tells whether there must be one, or must not.
        fork,      // Goes on, and if that fails, jumps.
        lazy_fork, // Jumps, and if that fails, goes on.
        jump,
        save,        // Notes the position in a slot. A group has two.
        enter_loop,  // The same, in a slot of the loop's own.
        leave_stuck, // Skips the jump that follows if the loop has not moved since.
        look_ahead,  // The steps up to the operand's target must match here.
        look_ahead_not,
        accept
    } action;
    int operand = 0;
};

struct regex_program {
    vector<regex_step> steps;
    vector<character_set> sets;
    int groups = 1; // The whole match is the first.
    int loops = 0;
    regex_constants::syntax_option_type options = regex_constants::ECMAScript;
};

template <class Iterator> class regex_machine {
    using step = regex_step;
    using flags = regex_constants::match_flag_type;

public:
    struct slot {
        Iterator position;
        bool is_set;
    };
    vector<slot> slots;

    regex_machine(const regex_program& program, Iterator first, Iterator last, flags options, bool needs_all)
        : slots(2 * program.groups + program.loops, slot{last, false}), program_(program), first_(first), last_(last),
          options_(options), needs_all_(needs_all) {}

    bool matches_at(Iterator start) { return !program_.steps.empty() && run(0, start); }

private:
    // Something to go back to: a step to try instead or, with a negative step, a slot's earlier contents.
    struct choice {
        int step;
        slot state;
    };

    const regex_program& program_;
    Iterator first_, last_;
    flags options_;
    bool needs_all_;
    vector<choice> trail_;

    bool run(int next, Iterator position) {
        size_t floor = trail_.size();
        while (true) {
            if (program_.steps[next].action != step::accept) {
                if (take_step(next, position)) continue;
            } else if (next + 1 < int(program_.steps.size()) || is_acceptable(position)) {
                return true;
            }
            if (!backtrack(floor, next, position)) return false;
        }
    }

    bool is_acceptable(Iterator end) const {
        return !(needs_all_ && end != last_) &&
            !((options_ & regex_constants::match_not_null) && end == slots[0].position);
    }

    bool backtrack(size_t floor, int& next, Iterator& position) {
        while (trail_.size() > floor) {
            choice latest = trail_.back();
            trail_.pop_back();
            if (latest.step >= 0) return next = latest.step, position = latest.state.position, true;
            slots[~latest.step] = latest.state;
        }
        return false;
    }

    bool take_step(int& next, Iterator& position) {
        auto [action, operand] = program_.steps[next++];
        int target = next - 1 + operand;
        switch (action) {
        case step::character: return position != last_ && folded(code_of(*position++)) == folded(operand);
        case step::one_of: return position != last_ && is_in(program_.sets[operand], code_of(*position++));
        case step::same_as_group: return repeats(slots[2 * operand], slots[2 * operand + 1], position);
        case step::line_start: return starts_line(position);
        case step::line_end:
            return position == last_ ? !(options_ & regex_constants::match_not_eol) : splits_lines(*position);
        case step::word_edge: return is_word_edge(position) == bool(operand);
        case step::fork: return trail_.push_back({target, {position, true}}), true;
        case step::lazy_fork: return trail_.push_back({next, {position, true}}), next = target, true;
        case step::jump: return next = target, true;
        case step::save: return note(operand, position), true;
        case step::enter_loop: return note(2 * program_.groups + operand, position), true;
        case step::leave_stuck: return next += slots[2 * program_.groups + operand].position == position, true;
        default: return looks_ahead(std::exchange(next, target), position) == (action == step::look_ahead);
        }
    }

    void note(int index, Iterator position) {
        trail_.push_back({~index, slots[index]});
        slots[index] = {position, true};
    }

    // A look-ahead is never tried a second way, but its groups are still undone.
    bool looks_ahead(int start, Iterator position) {
        size_t kept = trail_.size();
        if (!run(start, position)) return false;
        for (size_t index = kept; index < trail_.size(); ++index)
            if (trail_[index].step < 0) trail_[kept++] = trail_[index];
        return trail_.resize(kept), true;
    }

    bool ignores_case() const { return program_.options & regex_constants::icase; }
    char32_t folded(char32_t code) const { return ignores_case() ? towlower(code) : code; }

    bool is_in(const character_set& set, char32_t code) const {
        return (ignores_case() ? set.lists(towlower(code)) || set.lists(towupper(code)) : set.lists(code)) !=
            set.is_negated;
    }

    bool repeats(slot start, slot end, Iterator& position) const {
        for (Iterator earlier = start.position; end.is_set && earlier != end.position; ++earlier)
            if (position == last_ || folded(code_of(*position++)) != folded(code_of(*earlier))) return false;
        return end.is_set;
    }

    bool has_previous(Iterator position) const {
        return position != first_ || (options_ & regex_constants::match_prev_avail);
    }
    template <class Char> bool splits_lines(Char character) const {
        return (program_.options & regex_constants::multiline) && is_line_end(code_of(character));
    }
    bool starts_line(Iterator position) const {
        return has_previous(position) ? splits_lines(*std::prev(position))
                                      : !(options_ & regex_constants::match_not_bol);
    }

    bool is_word_edge(Iterator position) const {
        if (position == first_ && (options_ & regex_constants::match_not_bow)) return false;
        if (position == last_ && (options_ & regex_constants::match_not_eow)) return false;
        return (has_previous(position) && is_word_character(code_of(*std::prev(position)))) !=
            (position != last_ && is_word_character(code_of(*position)));
    }
};

} // namespace std::__glassc
