// The views that make their own elements [range.factories].
#pragma once
#include <glassc/ranges/views.h>
#include <iosfwd>

namespace std {

namespace __glassc {

// Wide enough for the distance between any two values.
template <class T>
using iota_difference = conditional_t<
    !__is_integral(T) || (sizeof(iter_difference_t<T>) > sizeof(T)), iter_difference_t<T>,
    conditional_t<(sizeof(T) < sizeof(int)), int, conditional_t<(sizeof(T) < sizeof(long)), long, __int128>>>;

template <class T>
concept decrementable = incrementable<T> && requires(T value) {
    { --value } -> same_as<T&>;
    { value-- } -> same_as<T>;
};
template <class T>
concept advanceable = (__is_integral(T) && !__is_same(T, bool)) ||
    (decrementable<T> && totally_ordered<T> && requires(T value, const T fixed, const iota_difference<T> count) {
                          { value += count } -> same_as<T&>;
                          { value -= count } -> same_as<T&>;
                          T(fixed + count);
                          T(count + fixed);
                          T(fixed - count);
                          { fixed - fixed } -> convertible_to<iota_difference<T>>;
                      });

template <class T> struct iota_category {};
template <incrementable T> struct iota_category<T> {
    using iterator_category = input_iterator_tag;
};

template <class T, class Char, class Traits>
concept extractable = requires(basic_istream<Char, Traits>& in, T& value) { in >> value; };

} // namespace __glassc

namespace ranges {

template <class T> requires is_object_v<T>
class empty_view : public view_interface<empty_view<T>> {
public:
    static constexpr T* begin() noexcept { return nullptr; }
    static constexpr T* end() noexcept { return nullptr; }
    static constexpr T* data() noexcept { return nullptr; }
    static constexpr size_t size() noexcept { return 0; }
    static constexpr bool empty() noexcept { return true; }
};
template <class T> inline constexpr bool enable_borrowed_range<empty_view<T>> = true;

template <move_constructible T> requires is_object_v<T>
class single_view : public view_interface<single_view<T>> {
    [[no_unique_address]] __glassc::assignable_box<T> value_;

public:
    single_view() requires default_initializable<T>
    = default;
    constexpr explicit single_view(const T& value) noexcept(__is_nothrow_constructible(T, const T&))
        requires copy_constructible<T>
        : value_(in_place, value) {}
    constexpr explicit single_view(T&& value) noexcept(__is_nothrow_constructible(T, T&&))
        : value_(in_place, std::move(value)) {}
    template <class... Args> requires constructible_from<T, Args...>
    constexpr explicit single_view(in_place_t tag, Args&&... args) noexcept(__is_nothrow_constructible(T, Args...))
        : value_(tag, std::forward<Args>(args)...) {}

    constexpr T* data() noexcept { return std::addressof(*value_); }
    constexpr const T* data() const noexcept { return std::addressof(*value_); }
    constexpr T* begin() noexcept { return data(); }
    constexpr const T* begin() const noexcept { return data(); }
    constexpr T* end() noexcept { return data() + 1; }
    constexpr const T* end() const noexcept { return data() + 1; }
    static constexpr size_t size() noexcept { return 1; }
    static constexpr bool empty() noexcept { return false; }
};
template <class T> single_view(T) -> single_view<T>;

template <weakly_incrementable T, semiregular Bound = unreachable_sentinel_t>
requires __glassc::tests_equality<T, Bound> && copyable<T>
class iota_view : public view_interface<iota_view<T, Bound>> {
    class position_type : public __glassc::iota_category<T> {
        friend iota_view;
        T value_ = T();

    public:
        using iterator_concept =
            conditional_t<__glassc::advanceable<T>, random_access_iterator_tag,
                          conditional_t<__glassc::decrementable<T>, bidirectional_iterator_tag,
                                        conditional_t<incrementable<T>, forward_iterator_tag, input_iterator_tag>>>;
        using value_type = T;
        using difference_type = __glassc::iota_difference<T>;

        position_type() requires default_initializable<T>
        = default;
        constexpr explicit position_type(T value) : value_(value) {}

        constexpr T operator*() const noexcept(__is_nothrow_constructible(T, const T&)) { return value_; }
        constexpr T operator[](difference_type index) const requires __glassc::advanceable<T>
        {
            return T(value_ + index);
        }

        constexpr position_type& operator++() { return (void)++value_, *this; }
        constexpr void operator++(int) requires(!incrementable<T>)
        {
            ++value_;
        }
        constexpr position_type& operator--() requires __glassc::decrementable<T>
        {
            return (void)--value_, *this;
        }
        constexpr position_type& operator+=(difference_type count) requires __glassc::advanceable<T>
        {
            return (void)(value_ += count), *this;
        }
        GLASSC_DERIVED_STEPS(position_type, incrementable<T>, __glassc::decrementable<T>, __glassc::advanceable<T>)

        friend constexpr bool operator==(const position_type& a, const position_type& b) requires equality_comparable<T>
        {
            return a.value_ == b.value_;
        }
        GLASSC_ORDER_BY(position_type, value_, totally_ordered<T>)
        friend constexpr difference_type operator-(const position_type& a, const position_type& b)
            requires __glassc::advanceable<T>
        {
            if constexpr (__is_integral(T)) return difference_type(a.value_) - difference_type(b.value_);
            else return a.value_ - b.value_;
        }
    };

    class end_marker {
        friend iota_view;
        Bound bound_ = Bound();

    public:
        end_marker() = default;
        constexpr explicit end_marker(Bound bound) : bound_(bound) {}

        friend constexpr bool operator==(const position_type& at, const end_marker& last) { return *at == last.bound_; }
        friend constexpr iter_difference_t<T> operator-(const position_type& at, const end_marker& last)
            requires sized_sentinel_for<Bound, T>
        {
            return *at - last.bound_;
        }
        friend constexpr iter_difference_t<T> operator-(const end_marker& last, const position_type& at)
            requires sized_sentinel_for<Bound, T>
        {
            return -(at - last);
        }
    };

    using end_type = conditional_t<__is_same(T, Bound), position_type,
                                   conditional_t<__is_same(Bound, unreachable_sentinel_t), Bound, end_marker>>;

    T value_ = T();
    [[no_unique_address]] Bound bound_ = Bound();

public:
    iota_view() requires default_initializable<T>
    = default;
    constexpr explicit iota_view(T value) : value_(value) {}
    constexpr iota_view(type_identity_t<T> value, type_identity_t<Bound> bound) : value_(value), bound_(bound) {}
    constexpr iota_view(position_type first, end_type last) : value_(first.value_) {
        if constexpr (__is_same(T, Bound)) bound_ = last.value_;
        else if constexpr (__is_same(end_type, end_marker)) bound_ = last.bound_;
    }

    constexpr position_type begin() const { return position_type(value_); }
    constexpr end_type end() const { return end_type(bound_); }
    constexpr bool empty() const { return value_ == bound_; }
    constexpr auto size() const requires(same_as<T, Bound> && __glassc::advanceable<T>) ||
        (__glassc::whole_number<T> && __glassc::whole_number<Bound>) || sized_sentinel_for<Bound, T>
    {
        using Size = make_unsigned_t<decltype(bound_ - value_)>;
        if constexpr (__is_integral(T)) return Size(Size(bound_) - Size(value_));
        else return Size(bound_ - value_);
    }
};
template <class T, class Bound> requires(!__glassc::whole_number<T> || !__glassc::whole_number<Bound> ||
                                         __glassc::signed_whole_number<T> == __glassc::signed_whole_number<Bound>)
iota_view(T, Bound) -> iota_view<T, Bound>;
template <class T, class Bound> inline constexpr bool enable_borrowed_range<iota_view<T, Bound>> = true;

template <movable T, class Char, class Traits = char_traits<Char>>
requires default_initializable<T> && __glassc::extractable<T, Char, Traits>
class basic_istream_view : public view_interface<basic_istream_view<T, Char, Traits>> {
    class position_type {
        basic_istream_view* parent_;

    public:
        using iterator_concept = input_iterator_tag;
        using value_type = T;
        using difference_type = ptrdiff_t;

        constexpr explicit position_type(basic_istream_view& parent) noexcept : parent_(&parent) {}
        position_type(position_type&&) = default;
        position_type& operator=(position_type&&) = default;

        T& operator*() const { return parent_->value_; }
        position_type& operator++() { return void(*parent_->stream_ >> parent_->value_), *this; }
        void operator++(int) { ++*this; }
        bool operator==(default_sentinel_t) const { return !*parent_->stream_; }
    };

    basic_istream<Char, Traits>* stream_;
    T value_ = T();

public:
    constexpr explicit basic_istream_view(basic_istream<Char, Traits>& in) : stream_(std::addressof(in)) {}
    constexpr position_type begin() { return *stream_ >> value_, position_type(*this); }
    constexpr default_sentinel_t end() const noexcept { return default_sentinel; }
};
template <class T> using istream_view = basic_istream_view<T, char>;
template <class T> using wistream_view = basic_istream_view<T, wchar_t>;

} // namespace ranges

namespace __glassc {

struct make_single {
    template <class T>
    [[nodiscard]] constexpr auto operator()(T&& value) const noexcept(__is_nothrow_constructible(__decay(T), T))
        -> decltype(ranges::single_view<__decay(T)>((T&&)value)) {
        return ranges::single_view<__decay(T)>((T&&)value);
    }
};

struct make_iota {
    template <class T> [[nodiscard]] constexpr ranges::iota_view<T> operator()(T value) const {
        return ranges::iota_view<T>(value);
    }
    template <class T, class Bound>
    requires(!whole_number<T> || !whole_number<Bound> || signed_whole_number<T> == signed_whole_number<Bound>)
    [[nodiscard]] constexpr ranges::iota_view<T, Bound> operator()(T value, Bound bound) const {
        return {value, bound};
    }
};

template <class T> struct make_istream {
    template <class Char, class Traits>
    [[nodiscard]] constexpr ranges::basic_istream_view<T, Char, Traits>
    operator()(basic_istream<Char, Traits>& in) const {
        return ranges::basic_istream_view<T, Char, Traits>(in);
    }
};

} // namespace __glassc

namespace ranges::views {
template <class T> inline constexpr empty_view<T> empty{};
inline constexpr __glassc::make_single single{};
inline constexpr __glassc::make_iota iota{};
template <class T> inline constexpr __glassc::make_istream<T> istream{};
} // namespace ranges::views

} // namespace std
