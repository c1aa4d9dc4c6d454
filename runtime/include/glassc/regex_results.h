// What a regular expression found [re.submatch], [re.results].
#pragma once

#include <algorithm>
#include <glassc/regex_constants.h>
#include <vector>

namespace std {

template <class Iterator> struct sub_match : pair<Iterator, Iterator> {
    using iterator = Iterator;
    using value_type = __glassc::value_of<Iterator>;
    using difference_type = __glassc::difference_of<Iterator>;
    using string_type = basic_string<value_type>;

    bool matched = false;

    difference_type length() const { return matched ? std::distance(this->first, this->second) : 0; }
    string_type str() const { return matched ? string_type(this->first, this->second) : string_type(); }
    operator string_type() const { return str(); }
    int compare(const string_type& text) const { return str().compare(text); }

#define GLASSC_COMPARISON(op) \
    friend bool operator op(const sub_match& a, const sub_match& b) { return a.str() op b.str(); } \
    friend bool operator op(const sub_match& a, const string_type& b) { return a.str() op b; } \
    friend bool operator op(const string_type& a, const sub_match& b) { return a op b.str(); } \
    friend bool operator op(const sub_match& a, value_type b) { return a.str() op string_type(1, b); } \
    friend bool operator op(value_type a, const sub_match& b) { return string_type(1, a) op b.str(); }
    GLASSC_EACH_COMPARISON(GLASSC_COMPARISON)
#undef GLASSC_COMPARISON
};

template <class Char, class Traits, class Iterator>
basic_ostream<Char, Traits>& operator<<(basic_ostream<Char, Traits>& stream, const sub_match<Iterator>& part) {
    return stream << part.str();
}

namespace __glassc {
struct regex_access;
}

template <class Iterator> class match_results {
public:
    using value_type = sub_match<Iterator>;
    using reference = value_type&;
    using const_reference = const value_type&;
    using const_iterator = typename vector<value_type>::const_iterator;
    using iterator = const_iterator;
    using size_type = size_t;
    using difference_type = __glassc::difference_of<Iterator>;
    using char_type = __glassc::value_of<Iterator>;
    using string_type = basic_string<char_type>;

    bool ready() const noexcept { return is_ready_; }
    size_t size() const noexcept { return groups_.size(); }
    bool empty() const noexcept { return groups_.empty(); }
    iterator begin() const noexcept { return groups_.begin(); }
    iterator end() const noexcept { return groups_.end(); }
    iterator cbegin() const noexcept { return begin(); }
    iterator cend() const noexcept { return end(); }
    void swap(match_results& other) noexcept { std::swap(*this, other); }

    const_reference operator[](size_t group) const { return group < size() ? groups_[group] : unmatched_; }
    const_reference prefix() const { return prefix_; }
    const_reference suffix() const { return suffix_; }
    difference_type position(size_t group = 0) const { return std::distance(origin_, (*this)[group].first); }
    difference_type length(size_t group = 0) const { return (*this)[group].length(); }
    string_type str(size_t group = 0) const { return (*this)[group].str(); }

    template <class Output>
    Output format(Output out, const string_type& form, regex_constants::match_flag_type options = {}) const {
        string_type text = format(form, options);
        return std::copy(text.begin(), text.end(), out);
    }
    string_type format(const string_type& form, regex_constants::match_flag_type options = {}) const {
        string_type text;
        for (const char_type *next = form.data(), *end = next + form.size(); next != end;)
            text += options & regex_constants::format_sed ? sed_piece(next) : script_piece(next);
        return text;
    }

    friend bool operator==(const match_results& a, const match_results& b) {
        return a.is_ready_ == b.is_ready_ && a.groups_ == b.groups_ &&
            (a.empty() || (a.prefix_ == b.prefix_ && a.suffix_ == b.suffix_));
    }
    friend bool operator!=(const match_results& a, const match_results& b) { return !(a == b); }

private:
    friend struct __glassc::regex_access;

    vector<value_type> groups_;
    value_type prefix_, suffix_, unmatched_;
    Iterator origin_{};
    bool is_ready_ = false;

    static bool is_digit(char_type character) { return character >= '0' && character <= '9'; }

    // These two translate one character or one reference of a format, which has a terminator.
    string_type script_piece(const char_type*& next) const {
        if (*next++ != '$') return {next[-1]};
        switch (*next++) {
        case '$': return {'$'};
        case '&': return str();
        case '`': return prefix_;
        case '\'': return suffix_;
        }
        if (!is_digit(*--next)) return {'$'};
        size_t group = *next++ - '0';
        return str(is_digit(*next) ? group * 10 + (*next++ - '0') : group);
    }
    string_type sed_piece(const char_type*& next) const {
        char_type character = *next++;
        if (character != '\\' || !*next) return character == '&' ? str() : string_type{character};
        return is_digit(*next++) ? str(next[-1] - '0') : string_type{next[-1]};
    }
};

} // namespace std
