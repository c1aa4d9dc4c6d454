// The algorithms that C++23 adds to std::ranges [alg.contains], [alg.starts.with], [alg.find.last], [alg.fold].
#pragma once
#include <glassc/portable/ranges/result_of_two.h>
#include <glassc/portable/shift.h>

namespace std::ranges {

GLASSC_RESULT_OF_TWO(in_value_result, in, value)
template <class In, class T> using fold_left_with_iter_result = in_value_result<In, T>;
template <class In, class T> using fold_left_first_with_iter_result = in_value_result<In, T>;

} // namespace std::ranges

namespace std::__glassc {

// Each algorithm is written for iterators. These give it the overload for one range, or for two.
template <class Algorithm> struct over_range : Algorithm {
    using Algorithm::operator();

    template <ranges::input_range Range, class... Args>
    requires invocable<const Algorithm&, ranges::iterator_t<Range>, ranges::sentinel_t<Range>, Args...>
    constexpr auto operator()(Range&& range, Args&&... args) const {
        auto result = Algorithm()(ranges::begin(range), ranges::end(range), std::forward<Args>(args)...);
        if constexpr (ranges::borrowed_range<Range> || !requires { Algorithm::without_iterators(result); })
            return result;
        else return Algorithm::without_iterators(result);
    }
};

// A single pass cannot be counted, so its iterators carry the size that the range knows.
template <class Range> constexpr auto measured(Range& range) {
    if constexpr (ranges::sized_range<Range> && !ranges::forward_range<Range>) {
        auto size = ranges::distance(range);
        return ranges::subrange(counted_iterator(ranges::begin(range), size), default_sentinel);
    } else return ranges::subrange(ranges::begin(range), ranges::end(range));
}

template <class Algorithm> struct over_two_ranges {
    template <input_iterator In, sentinel_for<In> End, input_iterator Part, sentinel_for<Part> PartEnd,
              class Same = ranges::equal_to, class Project = identity, class ProjectPart = identity>
    requires indirectly_comparable<In, Part, Same, Project, ProjectPart>
    constexpr bool operator()(In at, End end, Part part, PartEnd part_end, Same same = {}, Project project = {},
                              ProjectPart project_part = {}) const {
        return Algorithm::test(std::move(at), end, std::move(part), part_end, same, project, project_part);
    }
    template <ranges::input_range Range, ranges::input_range Part, class Same = ranges::equal_to,
              class Project = identity, class ProjectPart = identity>
    requires indirectly_comparable<ranges::iterator_t<Range>, ranges::iterator_t<Part>, Same, Project, ProjectPart>
    constexpr bool operator()(Range&& range, Part&& part, Same same = {}, Project project = {},
                              ProjectPart project_part = {}) const {
        auto whole = __glassc::measured(range);
        auto piece = __glassc::measured(part);
        return Algorithm::test(whole.begin(), whole.end(), piece.begin(), piece.end(), same, project, project_part);
    }
};

struct contains_value {
    template <input_iterator In, sentinel_for<In> End, class T, class Project = identity>
    requires indirect_binary_predicate<ranges::equal_to, projected<In, Project>, const T*>
    constexpr bool operator()(In at, End end, const T& value, Project project = {}) const {
        return ranges::find(std::move(at), end, value, project) != end;
    }
};

struct contains_part {
    static constexpr bool test(auto at, auto end, auto part, auto part_end, auto&... how) {
        return part == part_end || !ranges::search(at, end, part, part_end, how...).empty();
    }
};

struct starts_with_part {
    static constexpr bool test(auto at, auto end, auto part, auto part_end, auto&... how) {
        return ranges::mismatch(std::move(at), end, std::move(part), part_end, how...).in2 == part_end;
    }
};

struct ends_with_part {
    static constexpr bool test(auto at, auto end, auto part, auto part_end, auto&... how) {
        auto size = length_of(at, end);
        auto wanted = length_of(part, part_end);
        return size >= wanted &&
            ranges::equal(ranges::next(std::move(at), decltype(size)(size - wanted)), end, std::move(part), part_end,
                          how...);
    }
    template <class In, class End> static constexpr iter_difference_t<In> length_of(const In& at, const End& end) {
        if constexpr (sized_sentinel_for<End, In>) return end - at;
        else return ranges::distance(at, end);
    }
};

template <bool Wanted> struct find_last_where {
    template <forward_iterator In, sentinel_for<In> End, class Project = identity,
              indirect_unary_predicate<projected<In, Project>> Test>
    constexpr ranges::subrange<In> operator()(In at, End end, Test test, Project project = {}) const {
        auto is_wanted = [&](const In& place) {
            return bool(std::__invoke(test, std::__invoke(project, *place))) == Wanted;
        };
        In last = ranges::next(at, end), found = last;
        if constexpr (bidirectional_iterator<In>) {
            while (found != at)
                if (is_wanted(--found)) return {found, last};
            return {last, last};
        } else {
            for (; at != last; ++at)
                if (is_wanted(at)) found = at;
            return {found, last};
        }
    }
    static constexpr ranges::dangling without_iterators(auto&) { return {}; }
};

struct find_last_value {
    template <forward_iterator In, sentinel_for<In> End, class T, class Project = identity>
    requires indirect_binary_predicate<ranges::equal_to, projected<In, Project>, const T*>
    constexpr ranges::subrange<In> operator()(In at, End end, const T& value, Project project = {}) const {
        return find_last_where<true>()(at, end, [&](auto&& each) -> bool { return each == value; }, project);
    }
    static constexpr ranges::dangling without_iterators(auto&) { return {}; }
};

struct fold_from_value {
    template <input_iterator In, sentinel_for<In> End, class T, invocable<T, iter_reference_t<In>> Combine>
    constexpr auto operator()(In at, End end, T first, Combine combine) const {
        using Sum = decay_t<invoke_result_t<Combine&, T, iter_reference_t<In>>>;
        using Result = ranges::in_value_result<In, Sum>;
        if (at == end) return Result{std::move(at), Sum(std::move(first))};
        Sum sum = std::__invoke(combine, std::move(first), *at);
        for (++at; at != end; ++at) sum = std::__invoke(combine, std::move(sum), *at);
        return Result{std::move(at), std::move(sum)};
    }
    static constexpr auto without_iterators(auto& result) {
        return ranges::in_value_result<ranges::dangling, decltype(result.value)>{{}, std::move(result.value)};
    }
};

struct fold_from_first {
    template <input_iterator In, sentinel_for<In> End, invocable<iter_value_t<In>, iter_reference_t<In>> Combine>
    constexpr auto operator()(In at, End end, Combine combine) const {
        optional<decay_t<invoke_result_t<Combine&, iter_value_t<In>, iter_reference_t<In>>>> sum;
        if (at != end)
            for ((void)sum.emplace(*at), ++at; at != end; ++at) *sum = std::__invoke(combine, std::move(*sum), *at);
        return ranges::in_value_result<In, decltype(sum)>{std::move(at), std::move(sum)};
    }
    static constexpr auto without_iterators(auto& result) { return fold_from_value::without_iterators(result); }
};

template <class Fold> struct folded_left {
    template <input_iterator In, sentinel_for<In> End, class... Args> requires invocable<Fold, In, End, Args...>
    constexpr auto operator()(In at, End end, Args... args) const {
        return Fold()(std::move(at), end, std::move(args)...).value;
    }
};

template <class Combine> struct flipped {
    Combine& combine;

    template <class Sum, class Element>
    constexpr invoke_result_t<Combine&, Element, Sum> operator()(Sum&& sum, Element&& element) const {
        return std::__invoke(combine, std::forward<Element>(element), std::forward<Sum>(sum));
    }
};

struct folded_right {
    template <bidirectional_iterator In, sentinel_for<In> End, class T, invocable<iter_reference_t<In>, T> Combine>
    constexpr auto operator()(In at, End end, T last, Combine combine) const {
        return fold_from_value()(reverse_iterator<In>(ranges::next(at, end)), reverse_iterator<In>(at), std::move(last),
                                 flipped<Combine>{combine})
            .value;
    }
};

struct folded_right_from_last {
    template <bidirectional_iterator In, sentinel_for<In> End,
              invocable<iter_reference_t<In>, iter_value_t<In>> Combine>
    constexpr auto operator()(In at, End end, Combine combine) const {
        return fold_from_first()(reverse_iterator<In>(ranges::next(at, end)), reverse_iterator<In>(at),
                                 flipped<Combine>{combine})
            .value;
    }
};

struct shift_to_start {
    template <permutable In, sentinel_for<In> End>
    constexpr ranges::subrange<In> operator()(In first, End last, iter_difference_t<In> count) const {
        if (count <= 0) return {first, ranges::next(first, last)};
        In out = first;
        for (In from = ranges::next(first, count, last); from != last; ++from, (void)++out)
            *out = ranges::iter_move(from);
        return {first, out};
    }
    static constexpr ranges::dangling without_iterators(auto&) { return {}; }
};

struct shift_to_end {
    template <permutable In, sentinel_for<In> End>
    constexpr ranges::subrange<In> operator()(In first, End last, iter_difference_t<In> count) const {
        In end = ranges::next(first, last);
        auto kept = ranges::distance(first, end) - count;
        if (count <= 0 || kept <= 0) return {count <= 0 ? first : end, end};
        if constexpr (bidirectional_iterator<In>)
            return {ranges::move_backward(first, ranges::next(first, kept), end).out, end};
        else {
            auto move = [](const In& to, const In& from) { *to = ranges::iter_move(from); };
            return {__glassc::shift_through_ring(first, ranges::next(first, count), count, kept, ranges::iter_swap, move),
                    end};
        }
    }
    static constexpr ranges::dangling without_iterators(auto&) { return {}; }
};

} // namespace std::__glassc

namespace std::ranges {

inline constexpr __glassc::over_range<__glassc::contains_value> contains{};
inline constexpr __glassc::over_two_ranges<__glassc::contains_part> contains_subrange{};
inline constexpr __glassc::over_two_ranges<__glassc::starts_with_part> starts_with{};
inline constexpr __glassc::over_two_ranges<__glassc::ends_with_part> ends_with{};
inline constexpr __glassc::over_range<__glassc::find_last_value> find_last{};
inline constexpr __glassc::over_range<__glassc::find_last_where<true>> find_last_if{};
inline constexpr __glassc::over_range<__glassc::find_last_where<false>> find_last_if_not{};
inline constexpr __glassc::over_range<__glassc::shift_to_start> shift_left{};
inline constexpr __glassc::over_range<__glassc::shift_to_end> shift_right{};
inline constexpr __glassc::over_range<__glassc::fold_from_value> fold_left_with_iter{};
inline constexpr __glassc::over_range<__glassc::fold_from_first> fold_left_first_with_iter{};
inline constexpr __glassc::over_range<__glassc::folded_left<__glassc::fold_from_value>> fold_left{};
inline constexpr __glassc::over_range<__glassc::folded_left<__glassc::fold_from_first>> fold_left_first{};
inline constexpr __glassc::over_range<__glassc::folded_right> fold_right{};
inline constexpr __glassc::over_range<__glassc::folded_right_from_last> fold_right_last{};

} // namespace std::ranges
