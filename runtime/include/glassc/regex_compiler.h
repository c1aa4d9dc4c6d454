// Translates the ECMAScript grammar of regular expressions into steps [re.grammar]. Its errors are g++'s.
#pragma once

#include <algorithm>
#include <glassc/regex_program.h>

namespace std::__glassc {

class regex_compiler {
    using step = regex_step;
    using steps = vector<regex_step>;
    static constexpr char32_t end_of_pattern = -1;
    static constexpr int unbounded = -1;
    static constexpr size_t most_steps = 100000;

    regex_program& program_;
    vector<char32_t> pattern_;
    size_t next_ = 0;
    vector<int> open_groups_;

public:
    template <class Input> regex_compiler(regex_program& program, Input first, Input last) : program_(program) {
        for (; first != last; ++first) pattern_.push_back(__glassc::code_of(*first));
    }

    void compile() {
        program_.steps = saved(0, alternatives());
        if (peek() != end_of_pattern) fail_on_parenthesis();
        program_.steps.push_back({step::accept});
    }

private:
    [[noreturn]] static void fail(regex_constants::error_type code, const char* message) {
        throw regex_error(code, message);
    }
    [[noreturn]] static void fail_on_parenthesis() {
        fail(regex_constants::error_paren, "Mismatched '(' and ')' in regular expression");
    }

    char32_t peek(size_t ahead = 0) const {
        return next_ + ahead < pattern_.size() ? pattern_[next_ + ahead] : end_of_pattern;
    }
    bool take(char32_t wanted) { return peek() == wanted && ++next_; }
    bool is_at_digit() const { return peek() >= '0' && peek() <= '9'; }
    int number() {
        size_t value = 0;
        while (is_at_digit()) value = std::min(value * 10 + (pattern_[next_++] - '0'), most_steps + 1);
        return value;
    }

    static void append(steps& whole, const steps& part) {
        if (whole.size() + part.size() > most_steps)
            fail(regex_constants::error_space, "The regular expression is too large");
        whole.insert(whole.end(), part.begin(), part.end());
    }
    static steps between(steps before, const steps& middle, const steps& after) {
        return append(before, middle), append(before, after), before;
    }
    static steps saved(int group, const steps& body) {
        return between({{step::save, 2 * group}}, body, {{step::save, 2 * group + 1}});
    }

    steps alternatives() {
        steps all = sequence();
        while (take('|')) {
            steps other = sequence();
            all = between({{step::fork, int(all.size()) + 2}}, all, {{step::jump, int(other.size()) + 1}});
            append(all, other);
        }
        return all;
    }

    steps sequence() {
        steps all;
        while (true) {
            switch (peek()) {
            case end_of_pattern:
            case '|':
            case ')':
            case '*':
            case '+':
            case '?':
            case '{': return all;
            default: append(all, term());
            }
        }
    }

    steps term() {
        if (take('^')) return {{step::line_start}};
        if (take('$')) return {{step::line_end}};
        if (peek() == '\\' && (peek(1) == 'b' || peek(1) == 'B'))
            return next_ += 2, steps{{step::word_edge, pattern_[next_ - 1] == 'b'}};
        steps body = atom();
        while (true) {
            if (take('*')) body = repeated(body, 0, unbounded);
            else if (take('+')) body = repeated(body, 1, unbounded);
            else if (take('?')) body = repeated(body, 0, 1);
            else if (take('{')) body = counted(body);
            else return body;
        }
    }

    steps counted(const steps& body) {
        bool has_least = is_at_digit();
        int least = number(), most = !take(',') ? least : is_at_digit() ? number() : unbounded;
        if (peek() == end_of_pattern)
            fail(regex_constants::error_brace, "Mismatched '{' and '}' in regular expression");
        if (!has_least || !take('}') || (most != unbounded && most < least))
            fail(regex_constants::error_badbrace, "Invalid range in '{}' in regular expression");
        return repeated(body, least, most);
    }

    steps repeated(const steps& body, int least, int most) {
        auto choose = take('?') ? step::lazy_fork : step::fork;
        int size = body.size(), loop = most == unbounded ? program_.loops++ : 0;
        steps all;
        for (int count = 0; count < least; ++count) append(all, body);
        for (int left = most - least; left > 0; --left) append(all, between({{choose, left * (size + 1)}}, body, {}));
        if (most == unbounded)
            append(all,
                   between({{choose, size + 4}, {step::enter_loop, loop}}, body,
                           {{step::leave_stuck, loop}, {step::jump, -size - 3}}));
        return all;
    }

    steps atom() {
        if (take('(')) return group();
        if (take('[')) return one_of(bracketed());
        if (take('.')) return one_of({{{'\n', '\n'}, {'\r', '\r'}}, {}, true});
        if (!take('\\')) return {{step::character, int(pattern_[next_++])}};
        if (is_at_digit() && peek() != '0') return back_reference(number());
        if (character_set set; take_kind(set)) return one_of(set);
        return {{step::character, int(escaped())}};
    }

    steps one_of(const character_set& set) {
        program_.sets.push_back(set);
        return {{step::one_of, int(program_.sets.size()) - 1}};
    }

    steps group() {
        if (!take('?')) {
            if (program_.options & regex_constants::nosubs) return up_to_parenthesis();
            int index = program_.groups++;
            open_groups_.push_back(index);
            steps body = up_to_parenthesis();
            return open_groups_.pop_back(), saved(index, body);
        }
        if (take(':')) return up_to_parenthesis();
        auto action = peek() == '=' ? step::look_ahead : step::look_ahead_not;
        if (!take('=') && !take('!'))
            fail(regex_constants::error_paren, "Invalid '(?...)' zero-width assertion in regular expression");
        steps body = up_to_parenthesis();
        return between({{action, int(body.size()) + 2}}, body, {{step::accept}});
    }

    steps up_to_parenthesis() {
        steps body = alternatives();
        if (!take(')')) fail_on_parenthesis();
        return body;
    }

    steps back_reference(int group) const {
        if (group >= program_.groups)
            fail(regex_constants::error_backref, "Back-reference index exceeds current sub-expression count.");
        if (std::count(open_groups_.begin(), open_groups_.end(), group))
            fail(regex_constants::error_backref, "Back-reference referred to an opened sub-expression.");
        return {{step::same_as_group, group}};
    }

    // Takes the letter of \d, \s, \w or their opposites.
    bool take_kind(character_set& set) {
        char32_t letter = peek() | ('a' - 'A');
        if (letter != 'd' && letter != 's' && letter != 'w') return false;
        set.kinds.push_back(
            {letter == 'w' ? 0 : wctype(letter == 'd' ? "digit" : "space"), pattern_[next_++] == letter});
        return true;
    }

    // The character for what follows a backslash.
    char32_t escaped() {
        if (peek() == end_of_pattern)
            fail(regex_constants::error_escape, "Invalid escape at end of regular expression");
        switch (char32_t letter = pattern_[next_++]) {
        case '0': return 0;
        case 'b': return '\b';
        case 'f': return '\f';
        case 'n': return '\n';
        case 'r': return '\r';
        case 't': return '\t';
        case 'v': return '\v';
        case 'x': return hexadecimal(2, "Invalid '\\xNN' control character in regular expression");
        case 'u': return hexadecimal(4, "Invalid '\\uNNNN' control character in regular expression");
        default: return letter;
        }
    }

    char32_t hexadecimal(int length, const char* complaint) {
        char32_t code = 0;
        for (; length > 0; --length, ++next_) {
            if (!iswxdigit(peek())) fail(regex_constants::error_escape, complaint);
            code = code * 16 + (is_at_digit() ? peek() - '0' : towlower(peek()) - 'a' + 10);
        }
        return code;
    }

    character_set bracketed() {
        character_set set{{}, {}, take('^')};
        while (!take(']')) {
            char32_t low, high;
            bool is_single = bracket_item(set, low), is_range = peek() == '-' && peek(1) != ']';
            if (is_range && !is_single)
                fail(regex_constants::error_range, "Invalid start of '[x-x]' range in regular expression");
            if (is_range && take('-') && !bracket_item(set, high))
                fail(regex_constants::error_range, "Invalid end of '[x-x]' range in regular expression");
            if (is_range && high < low) fail(regex_constants::error_range, "Invalid range in bracket expression.");
            if (is_single) set.ranges.emplace_back(low, is_range ? high : low);
        }
        return set;
    }

    // Reads a single character and says so, or else adds a whole kind to the set.
    bool bracket_item(character_set& set, char32_t& single) {
        if (peek() == end_of_pattern)
            fail(regex_constants::error_brack, "Unexpected character within '[...]' in regular expression");
        if (peek() == '[' && peek(1) == ':') return next_ += 2, set.kinds.push_back({named_kind(), true}), false;
        if (!take('\\')) return single = pattern_[next_++], true;
        if (take_kind(set)) return false;
        return single = escaped(), true;
    }

    // The rest of [:alpha:].
    wctype_t named_kind() {
        string name;
        while (peek() != ':' && peek() != end_of_pattern) name += char(pattern_[next_++]);
        wctype_t type = wctype(name == "d" ? "digit" : name == "s" ? "space" : name.c_str());
        if (!take(':') || !take(']') || (!type && name != "w"))
            fail(regex_constants::error_collate, "Invalid character class.");
        return type;
    }
};

} // namespace std::__glassc
