// Walking over every match in a text, and replacing them [re.iter], [re.alg.replace].
#pragma once

#define GLASSC_FORWARD_ITERATOR(name, ...) \
    using regex_type = basic_regex<Char>; \
    using value_type = __VA_ARGS__; \
    using difference_type = ptrdiff_t; \
    using pointer = const value_type*; \
    using reference = const value_type&; \
    using iterator_category = forward_iterator_tag; \
    name() = default; \
    pointer operator->() const { return &**this; } \
    bool operator!=(const name& other) const { return !(*this == other); } \
    name operator++(int) { \
        name old = *this; \
        return ++*this, old; \
    }

namespace std {

template <class Iterator, class Char = __glassc::value_of<Iterator>> class regex_iterator {
    using flags = regex_constants::match_flag_type;

    Iterator first_{}, last_{};
    const basic_regex<Char>* pattern_ = nullptr; // Null at the end.
    flags options_{};
    match_results<Iterator> match_;

public:
    GLASSC_FORWARD_ITERATOR(regex_iterator, match_results<Iterator>)

    regex_iterator(Iterator first, Iterator last, const regex_type& pattern, flags options = {})
        : first_(first), last_(last), pattern_(&pattern), options_(options) {
        if (!search(first, first, {})) pattern_ = nullptr;
    }
    regex_iterator(Iterator, Iterator, const regex_type&&, flags = {}) = delete;

    reference operator*() const { return match_; }
    bool operator==(const regex_iterator& other) const {
        return pattern_ == other.pattern_ &&
            (!pattern_ || (match_[0].first == other.match_[0].first && match_[0].second == other.match_[0].second));
    }

    // After an empty match comes a longer one at the same place, or else the search moves on by a character.
    regex_iterator& operator++() {
        using namespace regex_constants;
        Iterator end = match_[0].second;
        bool is_found = match_[0].first != end
            ? search(end, end, {})
            : end != last_ && (search(end, end, match_not_null | match_continuous) || search(std::next(end), end, {}));
        if (!is_found) pattern_ = nullptr;
        return *this;
    }

private:
    bool search(Iterator from, Iterator previous_end, flags extra) {
        if (from != first_) extra |= regex_constants::match_prev_avail;
        bool is_found = std::regex_search(from, last_, match_, *pattern_, options_ | extra);
        if (is_found) __glassc::regex_access::place(match_, first_, previous_end);
        return is_found;
    }
};

// Gives chosen groups of each match, where -1 stands for the text between matches.
template <class Iterator, class Char = __glassc::value_of<Iterator>> class regex_token_iterator {
    using flags = regex_constants::match_flag_type;

    regex_iterator<Iterator, Char> match_;
    vector<int> groups_;
    size_t index_ = 0;
    sub_match<Iterator> rest_; // What follows the last match, while that is the present token.

public:
    GLASSC_FORWARD_ITERATOR(regex_token_iterator, sub_match<Iterator>)

    regex_token_iterator(Iterator first, Iterator last, const regex_type& pattern, const vector<int>& groups,
                         flags options = {})
        : match_(first, last, pattern, options), groups_(groups) {
        if (is_past_matches() && wants_gaps()) rest_ = {{first, last}, true};
    }
    regex_token_iterator(Iterator first, Iterator last, const regex_type& pattern, int group = 0, flags options = {})
        : regex_token_iterator(first, last, pattern, vector<int>{group}, options) {}
    regex_token_iterator(Iterator first, Iterator last, const regex_type& pattern, initializer_list<int> groups,
                         flags options = {})
        : regex_token_iterator(first, last, pattern, vector<int>(groups), options) {}
    template <size_t Count>
    regex_token_iterator(Iterator first, Iterator last, const regex_type& pattern, const int (&groups)[Count],
                         flags options = {})
        : regex_token_iterator(first, last, pattern, vector<int>(groups, groups + Count), options) {}

    reference operator*() const {
        return is_past_matches() ? rest_ : groups_[index_] < 0 ? match_->prefix() : (*match_)[groups_[index_]];
    }
    bool operator==(const regex_token_iterator& other) const {
        return match_ == other.match_ && index_ == other.index_ && rest_.matched == other.rest_.matched;
    }

    regex_token_iterator& operator++() {
        if (is_past_matches()) return rest_.matched = false, *this;
        if (++index_ < groups_.size()) return *this;
        sub_match<Iterator> rest = match_->suffix();
        index_ = 0, ++match_;
        if (is_past_matches() && wants_gaps()) rest_ = rest;
        return *this;
    }

private:
    bool is_past_matches() const { return match_ == regex_iterator<Iterator, Char>(); }
    bool wants_gaps() const { return std::count(groups_.begin(), groups_.end(), -1); }
};

template <class Output, class Iterator, class Char>
Output regex_replace(Output out, Iterator first, Iterator last, const basic_regex<Char>& pattern,
                     const __glassc::undeduced<basic_string<Char>>& form,
                     regex_constants::match_flag_type options = {}) {
    bool copies = !(options & regex_constants::format_no_copy);
    for (regex_iterator<Iterator, Char> match(first, last, pattern, options), end; match != end; ++match) {
        if (copies) out = std::copy(first, (*match)[0].first, out);
        out = match->format(out, form, options);
        first = (*match)[0].second;
        if (options & regex_constants::format_first_only) break;
    }
    return copies ? std::copy(first, last, out) : out;
}

template <class Char>
basic_string<Char> regex_replace(const __glassc::undeduced<basic_string<Char>>& text, const basic_regex<Char>& pattern,
                                 const __glassc::undeduced<basic_string<Char>>& form,
                                 regex_constants::match_flag_type options = {}) {
    basic_string<Char> result;
    std::regex_replace(std::back_inserter(result), text.begin(), text.end(), pattern, form, options);
    return result;
}

} // namespace std

#undef GLASSC_FORWARD_ITERATOR
