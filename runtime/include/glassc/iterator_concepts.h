// The concepts of iterators [iterator.concepts], and of what algorithms do through them [indirectcallable], [alg.req].
#pragma once
#include <glassc/pointer_traits.h>
#include <glassc/ranges/comparisons.h>

namespace std {

// [iterator.cust.move]
namespace ranges {
namespace __moving {

void iter_move() = delete;

template <class I>
concept has_iter_move = __glassc::class_or_enum<__remove_reference_t(I)> &&
    requires(I&& position) { iter_move(static_cast<I&&>(position)); };

template <class I, class Read = decltype(*std::declval<I>())>
using moved_element = conditional_t<is_lvalue_reference_v<Read>, __remove_reference_t(Read)&&, Read>;

struct __iter_move {
    template <has_iter_move I>
    constexpr decltype(auto) operator()(I&& position) const GLASSC_RETURNS(iter_move((I&&)position))
    template <class I> requires(!has_iter_move<I>)
    constexpr moved_element<I> operator()(I&& position) const noexcept(noexcept(*(I&&)position)) {
        return static_cast<moved_element<I>>(*(I&&)position);
    }
};

} // namespace __moving
inline namespace __objects {
inline constexpr __moving::__iter_move iter_move{};
}
} // namespace ranges

template <__glassc::dereferenceable I> using iter_rvalue_reference_t = decltype(ranges::iter_move(std::declval<I&>()));

namespace __glassc {

template <class I>
concept readable =
    requires(const I position) {
        typename iter_value_t<I>;
        { *position } -> same_as<iter_reference_t<I>>;
        { ranges::iter_move(position) } -> same_as<iter_rvalue_reference_t<I>>;
    } &&
    (__is_same(__remove_cvref(iter_reference_t<I>), iter_value_t<I>) &&
         __is_same(iter_reference_t<I>, const iter_value_t<I>&) &&
         __is_same(iter_rvalue_reference_t<I>, const iter_value_t<I>&&) ||
     __is_same(iter_reference_t<I>, iter_value_t<I>&) && __is_same(iter_rvalue_reference_t<I>, iter_value_t<I>&&) ||
     (common_reference_with<iter_reference_t<I>&&, iter_value_t<I>&> &&
      common_reference_with<iter_reference_t<I>&&, iter_rvalue_reference_t<I>&&> &&
      common_reference_with<iter_rvalue_reference_t<I>&&, const iter_value_t<I>&>));

template <class T>
concept whole_number = integral<T> && !__is_same(__remove_cv(T), bool) || is_among<T, __int128, unsigned __int128>;
template <class T> concept signed_whole_number = whole_number<T> && (T(-1) < T(0));

template <class I, class Traits = traits_or<I, I>> constexpr auto declared_concept() {
    if constexpr (requires { typename Traits::iterator_concept; })
        return type_identity<typename Traits::iterator_concept>();
    else if constexpr (requires { typename Traits::iterator_category; })
        return type_identity<typename Traits::iterator_category>();
    else return type_identity<conditional_t<has_own_traits<I>, void, random_access_iterator_tag>>();
}
template <class I> struct concept_tag : decltype(__glassc::declared_concept<I>()) {};
template <class T> struct concept_tag<T*> : type_identity<contiguous_iterator_tag> {};
template <class I, class Tag> concept tagged_as = __is_base_of(Tag, typename concept_tag<I>::type);

} // namespace __glassc

template <class I> concept indirectly_readable = requires { requires __glassc::readable<__remove_cvref(I)>; };
template <indirectly_readable I>
using iter_common_reference_t = common_reference_t<iter_reference_t<I>, iter_value_t<I>&>;

template <class Out, class T>
concept indirectly_writable = requires(Out&& out, T&& value) {
    *out = static_cast<T&&>(value);
    *static_cast<Out&&>(out) = static_cast<T&&>(value);
    const_cast<const iter_reference_t<Out>&&>(*out) = static_cast<T&&>(value);
    const_cast<const iter_reference_t<Out>&&>(*static_cast<Out&&>(out)) = static_cast<T&&>(value);
};

template <class I>
concept weakly_incrementable = movable<I> && requires(I i) {
    requires __glassc::signed_whole_number<iter_difference_t<I>>;
    { ++i } -> same_as<I&>;
    i++;
};
template <class I>
concept incrementable = regular<I> && weakly_incrementable<I> && requires(I i) {
    { i++ } -> same_as<I>;
};
template <class I>
concept input_or_output_iterator = requires(I i) {
    { *i } -> __glassc::referable;
} && weakly_incrementable<I>;

template <class End, class I>
concept sentinel_for = semiregular<End> && input_or_output_iterator<I> && __glassc::tests_equality<End, I>;
template <class End, class I> inline constexpr bool disable_sized_sentinel_for = false;
template <class End, class I>
concept sized_sentinel_for = sentinel_for<End, I> && !disable_sized_sentinel_for<__remove_cv(End), __remove_cv(I)> &&
    requires(const I& i, const End& end) {
        { end - i } -> same_as<iter_difference_t<I>>;
        { i - end } -> same_as<iter_difference_t<I>>;
    };

template <class I>
concept input_iterator =
    input_or_output_iterator<I> && indirectly_readable<I> && __glassc::tagged_as<I, input_iterator_tag>;
template <class I, class T>
concept output_iterator = input_or_output_iterator<I> && indirectly_writable<I, T> &&
    requires(I i, T&& value) { *i++ = static_cast<T&&>(value); };
template <class I>
concept forward_iterator =
    input_iterator<I> && __glassc::tagged_as<I, forward_iterator_tag> && incrementable<I> && sentinel_for<I, I>;
template <class I>
concept bidirectional_iterator =
    forward_iterator<I> && __glassc::tagged_as<I, bidirectional_iterator_tag> && requires(I i) {
        { --i } -> same_as<I&>;
        { i-- } -> same_as<I>;
    };
template <class I>
concept random_access_iterator = bidirectional_iterator<I> && __glassc::tagged_as<I, random_access_iterator_tag> &&
    totally_ordered<I> && sized_sentinel_for<I, I> && requires(I i, const I j, const iter_difference_t<I> n) {
        { i += n } -> same_as<I&>;
        { j + n } -> same_as<I>;
        { n + j } -> same_as<I>;
        { i -= n } -> same_as<I&>;
        { j - n } -> same_as<I>;
        { j[n] } -> same_as<iter_reference_t<I>>;
    };

// [pointer.conversion]
template <class T> constexpr T* to_address(T* pointer) noexcept { return pointer; }
template <class Pointer> constexpr auto to_address(const Pointer& pointer) noexcept {
    if constexpr (requires { pointer_traits<Pointer>::to_address(pointer); })
        return pointer_traits<Pointer>::to_address(pointer);
    else return std::to_address(pointer.operator->());
}

template <class I>
concept contiguous_iterator = random_access_iterator<I> && __glassc::tagged_as<I, contiguous_iterator_tag> &&
    is_lvalue_reference_v<iter_reference_t<I>> && same_as<iter_value_t<I>, __remove_cvref(iter_reference_t<I>)> &&
    requires(const I& i) {
        { std::to_address(i) } -> same_as<add_pointer_t<iter_reference_t<I>>>;
    };

namespace __glassc {
// What a function is given for a copy of an element.
template <class I> struct copied_element : type_identity<iter_value_t<I>&> {}; // namespace __glassc
template <class I> using copy_of = typename copied_element<I>::type;
} // namespace __glassc

#define GLASSC_UNARY_CALLABLE(callable) \
    indirectly_readable<I>&& copy_constructible<Function>&& callable<Function&, __glassc::copy_of<I>>&& \
        callable<Function&, iter_reference_t<I>>
#define GLASSC_RESULTS_AGREE \
    common_reference_with<invoke_result_t<Function&, __glassc::copy_of<I>>, \
                          invoke_result_t<Function&, iter_reference_t<I>>>
#define GLASSC_BINARY_CALLABLE(callable) \
    indirectly_readable<I>&& indirectly_readable<J>&& copy_constructible<Function>&& \
        callable<Function&, __glassc::copy_of<I>, __glassc::copy_of<J>>&& \
            callable<Function&, __glassc::copy_of<I>, iter_reference_t<J>>&& \
                callable<Function&, iter_reference_t<I>, __glassc::copy_of<J>>&& \
                    callable<Function&, iter_reference_t<I>, iter_reference_t<J>>
template <class Function, class I>
concept indirectly_unary_invocable = GLASSC_UNARY_CALLABLE(invocable) && GLASSC_RESULTS_AGREE;
template <class Function, class I>
concept indirectly_regular_unary_invocable = GLASSC_UNARY_CALLABLE(regular_invocable) && GLASSC_RESULTS_AGREE;
template <class Function, class I> concept indirect_unary_predicate = GLASSC_UNARY_CALLABLE(predicate);
template <class Function, class I, class J> concept indirect_binary_predicate = GLASSC_BINARY_CALLABLE(predicate);
template <class Function, class I, class J = I>
concept indirect_equivalence_relation = GLASSC_BINARY_CALLABLE(equivalence_relation);
template <class Function, class I, class J = I>
concept indirect_strict_weak_order = GLASSC_BINARY_CALLABLE(strict_weak_order);
#undef GLASSC_BINARY_CALLABLE
#undef GLASSC_RESULTS_AGREE
#undef GLASSC_UNARY_CALLABLE

template <class Function, class... I>
requires(indirectly_readable<I> && ...) && invocable<Function, iter_reference_t<I>...>
using indirect_result_t = invoke_result_t<Function, iter_reference_t<I>...>;

template <indirectly_readable I, indirectly_regular_unary_invocable<I> Project> struct projected {
    using value_type = __remove_cvref(indirect_result_t<Project&, I>);
    indirect_result_t<Project&, I> operator*() const;
};
template <weakly_incrementable I, class Project> struct incrementable_traits<projected<I, Project>> {
    using difference_type = iter_difference_t<I>;
};

namespace __glassc {
template <class I, class Project> struct copied_element<projected<I, Project>> : invoke_result<Project&, copy_of<I>> {};
} // namespace __glassc

template <class In, class Out>
concept indirectly_movable = indirectly_readable<In> && indirectly_writable<Out, iter_rvalue_reference_t<In>>;
template <class In, class Out>
concept indirectly_movable_storable = indirectly_movable<In, Out> && indirectly_writable<Out, iter_value_t<In>> &&
    movable<iter_value_t<In>> && constructible_from<iter_value_t<In>, iter_rvalue_reference_t<In>> &&
    assignable_from<iter_value_t<In>&, iter_rvalue_reference_t<In>>;
template <class In, class Out>
concept indirectly_copyable = indirectly_readable<In> && indirectly_writable<Out, iter_reference_t<In>>;
template <class In, class Out>
concept indirectly_copyable_storable = indirectly_copyable<In, Out> && indirectly_writable<Out, iter_value_t<In>&> &&
    indirectly_writable<Out, const iter_value_t<In>&> && indirectly_writable<Out, iter_value_t<In>&&> &&
    indirectly_writable<Out, const iter_value_t<In>&&> && copyable<iter_value_t<In>> &&
    constructible_from<iter_value_t<In>, iter_reference_t<In>> &&
    assignable_from<iter_value_t<In>&, iter_reference_t<In>>;

// [iterator.cust.swap]
namespace ranges {
namespace __swapping {

template <class A, class B> void iter_swap(A, B) = delete;

template <class A, class B>
concept has_iter_swap =
    (__glassc::class_or_enum<__remove_reference_t(A)> || __glassc::class_or_enum<__remove_reference_t(B)>) &&
    requires(A&& a, B&& b) { iter_swap(static_cast<A&&>(a), static_cast<B&&>(b)); };
template <class A, class B>
concept swaps_elements =
    indirectly_readable<A> && indirectly_readable<B> && swappable_with<iter_reference_t<A>, iter_reference_t<B>>;

struct __iter_swap {
    template <class A, class B> requires has_iter_swap<A, B>
    constexpr void operator()(A&& a, B&& b) const GLASSC_RETURNS(void(iter_swap((A&&)a, (B&&)b)))
    template <class A, class B> requires(!has_iter_swap<A, B>) && swaps_elements<A, B>
    constexpr void operator()(A&& a, B&& b) const GLASSC_RETURNS(ranges::swap(*a, *b))
    template <class A, class B> requires(!has_iter_swap<A, B> && !swaps_elements<A, B>) &&
        indirectly_movable_storable<A, B> && indirectly_movable_storable<B, A>
    constexpr void operator()(A&& a, B&& b) const
        noexcept(noexcept(*a = iter_value_t<B>(ranges::iter_move(b)), *b = ranges::iter_move(a))) {
        iter_value_t<B> held(ranges::iter_move(b));
        *b = ranges::iter_move(a);
        *a = std::move(held);
    }
};

} // namespace __swapping
inline namespace __objects {
inline constexpr __swapping::__iter_swap iter_swap{};
}
} // namespace ranges

template <class A, class B = A>
concept indirectly_swappable = indirectly_readable<A> && indirectly_readable<B> && requires(const A a, const B b) {
    ranges::iter_swap(a, a);
    ranges::iter_swap(b, b);
    ranges::iter_swap(a, b);
    ranges::iter_swap(b, a);
};
template <class A, class B, class Relation, class ProjectA = identity, class ProjectB = identity>
concept indirectly_comparable = indirect_binary_predicate<Relation, projected<A, ProjectA>, projected<B, ProjectB>>;
template <class I>
concept permutable = forward_iterator<I> && indirectly_movable_storable<I, I> && indirectly_swappable<I, I>;
template <class A, class B, class Out, class Compare = ranges::less, class ProjectA = identity,
          class ProjectB = identity>
concept mergeable =
    input_iterator<A> && input_iterator<B> && weakly_incrementable<Out> && indirectly_copyable<A, Out> &&
    indirectly_copyable<B, Out> && indirect_strict_weak_order<Compare, projected<A, ProjectA>, projected<B, ProjectB>>;
template <class I, class Compare = ranges::less, class Project = identity>
concept sortable = permutable<I> && indirect_strict_weak_order<Compare, projected<I, Project>>;

struct default_sentinel_t {};
inline constexpr default_sentinel_t default_sentinel{};

struct unreachable_sentinel_t {
    template <weakly_incrementable I> friend constexpr bool operator==(unreachable_sentinel_t, const I&) noexcept {
        return false;
    }
};
inline constexpr unreachable_sentinel_t unreachable_sentinel{};

namespace __glassc {

// The strongest tag that an iterator earns, short of contiguous. Each cheap test spares most iterators the dear one.
template <class I> concept jumps = tagged_as<I, random_access_iterator_tag> && random_access_iterator<I>;
template <class I> concept steps_back = tagged_as<I, bidirectional_iterator_tag> && bidirectional_iterator<I>;
template <class I> constexpr auto earned_tag() {
    if constexpr (jumps<I>) return random_access_iterator_tag();
    else if constexpr (steps_back<I>) return bidirectional_iterator_tag();
    else return conditional_t<forward_iterator<I>, forward_iterator_tag, input_iterator_tag>();
}
template <class I> struct strongest : type_identity<decltype(__glassc::earned_tag<I>())> {};
template <class T> struct strongest<T*> : type_identity<random_access_iterator_tag> {};
template <class I> using strongest_tag = typename strongest<I>::type;

template <class I> concept has_arrow = __is_pointer(I) || requires(I at) { at.operator->(); };

} // namespace __glassc

} // namespace std
