// A view of a sequence as an array of several dimensions [views.multidim].
#pragma once
#include <glassc/portable/among.h>

namespace std {

namespace __glassc {

template <class Index, size_t Count> struct index_array : array<Index, Count> {};
template <class Index> struct index_array<Index, 0> {
    constexpr Index operator[](size_t) const noexcept { return 0; }
};

template <class From, class Index>
concept index_source = __is_convertible(From, Index) && __is_nothrow_constructible(Index, From);

template <class Index> inline constexpr size_t greatest_index = make_unsigned_t<Index>(-1) >> is_signed_v<Index>;

} // namespace __glassc

template <class Index, size_t... Extents> class extents {
    static constexpr size_t fixed_[] = {Extents..., 0};

public:
    using index_type = Index;
    using size_type = make_unsigned_t<Index>;
    using rank_type = size_t;

    static constexpr size_t rank() noexcept { return sizeof...(Extents); }
    static constexpr size_t rank_dynamic() noexcept { return (size_t(Extents == dynamic_extent) + ... + 0); }
    static constexpr size_t static_extent(size_t axis) noexcept { return fixed_[axis]; }
    constexpr Index extent(size_t axis) const noexcept {
        size_t slot = 0;
        for (size_t before = 0; before < axis; ++before) slot += fixed_[before] == dynamic_extent;
        return fixed_[axis] == dynamic_extent ? dynamic_[slot] : Index(fixed_[axis]);
    }

    constexpr extents() noexcept = default;
    template <class OtherIndex, size_t... Others> requires(sizeof...(Others) == rank()) &&
        ((Others == dynamic_extent || Extents == dynamic_extent || Others == Extents) && ...)
    constexpr explicit(((Extents != dynamic_extent && Others == dynamic_extent) || ...) ||
                       __glassc::greatest_index<Index> < __glassc::greatest_index<OtherIndex>)
        extents(const extents<OtherIndex, Others...>& other) noexcept {
        take_(rank(), [&](size_t axis) { return other.extent(axis); });
    }
    template <__glassc::index_source<Index>... Sizes>
    requires(sizeof...(Sizes) == rank() || sizeof...(Sizes) == rank_dynamic())
    constexpr explicit extents(Sizes... sizes) noexcept
        : extents(array<Index, sizeof...(Sizes)>{Index(std::move(sizes))...}) {}
    template <class Size, size_t Count>
    requires __glassc::index_source<const Size&, Index> && (Count == rank() || Count == rank_dynamic())
    constexpr explicit(Count != rank_dynamic()) extents(span<Size, Count> sizes) noexcept {
        take_(Count, [&](size_t axis) { return Index(static_cast<const Size&>(sizes[axis])); });
    }
    template <class Size, size_t Count>
    requires __glassc::index_source<const Size&, Index> && (Count == rank() || Count == rank_dynamic())
    constexpr explicit(Count != rank_dynamic()) extents(const array<Size, Count>& sizes) noexcept
        : extents(span<const Size, Count>(sizes)) {}

    template <class OtherIndex, size_t... Others>
    friend constexpr bool operator==(const extents& own, const extents<OtherIndex, Others...>& other) noexcept {
        if (rank() != other.rank()) return false;
        for (size_t axis = 0; axis < rank(); ++axis)
            if (size_t(own.extent(axis)) != size_t(other.extent(axis))) return false;
        return true;
    }

private:
    // The sizes are those of all the axes, or of the dynamic ones.
    template <class Get> constexpr void take_(size_t count, Get get) {
        if constexpr (rank_dynamic() > 0)
            for (size_t given = 0, slot = 0; given < count; ++given)
                if (count == rank_dynamic() || fixed_[given] == dynamic_extent) dynamic_[slot++] = Index(get(given));
    }

    [[no_unique_address]] __glassc::index_array<Index, (size_t(Extents == dynamic_extent) + ... + 0)> dynamic_{};
};

namespace __glassc {

template <class Index, class Axes> struct all_dynamic;
template <class Index, size_t... Axis> struct all_dynamic<Index, index_sequence<Axis...>> {
    using type = extents<Index, (Axis | dynamic_extent)...>;
};

template <class Extents>
constexpr typename Extents::index_type volume(const Extents& shape, size_t first = 0, size_t last = Extents::rank()) {
    typename Extents::index_type product = 1;
    for (; first < last; ++first) product *= shape.extent(first);
    return product;
}

// What the three layouts share. `Derived` has the strides.
template <class Derived, class Layout, class Extents> class strided_mapping {
public:
    using extents_type = Extents;
    using index_type = typename Extents::index_type;
    using size_type = typename Extents::size_type;
    using rank_type = size_t;
    using layout_type = Layout;

    constexpr strided_mapping() noexcept = default;
    constexpr strided_mapping(const Extents& shape) noexcept : shape_(shape) {}

    constexpr const Extents& extents() const noexcept { return shape_; }
    constexpr index_type required_span_size() const noexcept {
        index_type last = 0;
        for (size_t axis = 0; axis < Extents::rank(); ++axis) last += (shape_.extent(axis) - 1) * stride_(axis);
        return __glassc::volume(shape_) ? last + 1 : 0;
    }
    template <index_source<index_type>... Indices> requires(sizeof...(Indices) == Extents::rank())
    constexpr index_type operator()(Indices... indices) const noexcept {
        index_type offset = 0;
        size_t axis = 0;
        return ((offset += index_type(std::move(indices)) * stride_(axis++)), ...), offset;
    }

    static constexpr bool is_always_unique() noexcept { return true; }
    static constexpr bool is_always_strided() noexcept { return true; }
    static constexpr bool is_always_exhaustive() noexcept { return true; }
    static constexpr bool is_unique() noexcept { return true; }
    static constexpr bool is_strided() noexcept { return true; }
    static constexpr bool is_exhaustive() noexcept { return true; }

private:
    constexpr index_type stride_(size_t axis) const {
        if constexpr (Extents::rank() == 0) return 0;
        else return static_cast<const Derived&>(*this).stride(axis);
    }

    [[no_unique_address]] Extents shape_{};
};

} // namespace __glassc

template <class Index, size_t Rank>
using dextents = typename __glassc::all_dynamic<Index, make_index_sequence<Rank>>::type;
template <class... Sizes> requires(__is_convertible(Sizes, size_t) && ...)
explicit extents(Sizes...) -> extents<size_t, (sizeof(Sizes) | dynamic_extent)...>;

#define GLASSC_LAYOUT(name) \
    struct name { \
        template <class Extents> class mapping; \
    };
GLASSC_LAYOUT(layout_left)
GLASSC_LAYOUT(layout_right)
GLASSC_LAYOUT(layout_stride)
#undef GLASSC_LAYOUT

// The stride of an axis is the volume of those from `first` up to `last`.
#define GLASSC_DENSE_LAYOUT(name, opposite, first, last) \
    template <class Extents> class name::mapping : public __glassc::strided_mapping<mapping<Extents>, name, Extents> { \
    public: \
        constexpr mapping() noexcept = default; \
        constexpr mapping(const Extents& shape) noexcept : mapping::strided_mapping(shape) {} \
        template <class Other> requires is_constructible_v<Extents, Other> \
        constexpr explicit(!is_convertible_v<Other, Extents>) mapping(const mapping<Other>& other) noexcept \
            : mapping(Extents(other.extents())) {} \
        template <class Other> requires(Extents::rank() <= 1) && is_constructible_v<Extents, Other> \
        constexpr explicit(!is_convertible_v<Other, Extents>) mapping(const opposite::mapping<Other>& other) noexcept \
            : mapping(Extents(other.extents())) {} \
        template <class Other> requires is_constructible_v<Extents, Other> \
        constexpr explicit(Extents::rank() > 0) mapping(const layout_stride::mapping<Other>& other) noexcept \
            : mapping(Extents(other.extents())) {} \
\
        constexpr typename Extents::index_type stride(size_t axis) const noexcept requires(Extents::rank() > 0) { \
            return __glassc::volume(this->extents(), first, last); \
        } \
        template <class Other> requires(Other::rank() == Extents::rank()) \
        friend constexpr bool operator==(const mapping& left, const mapping<Other>& right) noexcept { \
            return left.extents() == right.extents(); \
        } \
    };
GLASSC_DENSE_LAYOUT(layout_left, layout_right, 0, axis)
GLASSC_DENSE_LAYOUT(layout_right, layout_left, axis + 1, Extents::rank())
#undef GLASSC_DENSE_LAYOUT

namespace __glassc {
template <class Mapping>
concept always_strided = requires { typename Mapping::extents_type; } && bool_constant<Mapping::is_always_strided()>::value;
template <class Mapping>
concept standard_mapping = is_among<typename Mapping::layout_type, layout_left, layout_right, layout_stride>;
} // namespace __glassc

template <class Extents>
class layout_stride::mapping : public __glassc::strided_mapping<mapping<Extents>, layout_stride, Extents> {
    using Index = typename Extents::index_type;

public:
    constexpr mapping() noexcept : mapping(layout_right::mapping<Extents>()) {}
    template <class Stride> requires __glassc::index_source<const Stride&, Index>
    constexpr mapping(const Extents& shape, span<Stride, Extents::rank()> strides) noexcept
        : mapping::strided_mapping(shape) {
        for (size_t axis = 0; axis < Extents::rank(); ++axis) strides_[axis] = static_cast<const Stride&>(strides[axis]);
    }
    template <class Stride> requires __glassc::index_source<const Stride&, Index>
    constexpr mapping(const Extents& shape, const array<Stride, Extents::rank()>& strides) noexcept
        : mapping(shape, span<const Stride, Extents::rank()>(strides)) {}
    template <__glassc::always_strided Other>
    requires is_constructible_v<Extents, typename Other::extents_type> && (Other::is_always_unique())
    constexpr explicit(!is_convertible_v<typename Other::extents_type, Extents> || !__glassc::standard_mapping<Other>)
        mapping(const Other& other) noexcept
        : mapping::strided_mapping(Extents(other.extents())) {
        if constexpr (Extents::rank() > 0)
            for (size_t axis = 0; axis < Extents::rank(); ++axis) strides_[axis] = other.stride(axis);
    }

    constexpr Index stride(size_t axis) const noexcept { return strides_[axis]; }
    constexpr array<Index, Extents::rank()> strides() const noexcept { return strides_; }
    static constexpr bool is_always_exhaustive() noexcept { return false; }
    constexpr bool is_exhaustive() const noexcept {
        return this->required_span_size() == __glassc::volume(this->extents());
    }

    template <__glassc::always_strided Other> requires(Other::extents_type::rank() == Extents::rank())
    friend constexpr bool operator==(const mapping& left, const Other& right) noexcept {
        if constexpr (Extents::rank() > 0)
            for (size_t axis = 0; axis < Extents::rank(); ++axis)
                if (size_t(left.stride(axis)) != size_t(right.stride(axis))) return false;
        return left.extents() == right.extents();
    }

private:
    array<Index, Extents::rank()> strides_{};
};

template <class T> struct default_accessor {
    using offset_policy = default_accessor;
    using element_type = T;
    using reference = T&;
    using data_handle_type = T*;

    constexpr default_accessor() noexcept = default;
    template <class Other> requires is_convertible_v<Other (*)[], T (*)[]>
    constexpr default_accessor(default_accessor<Other>) noexcept {}

    constexpr T& access(T* data, size_t index) const noexcept { return data[index]; }
    constexpr T* offset(T* data, size_t index) const noexcept { return data + index; }
};

template <class T, class Extents, class Layout = layout_right, class Accessor = default_accessor<T>> class mdspan {
public:
    using extents_type = Extents;
    using layout_type = Layout;
    using accessor_type = Accessor;
    using mapping_type = typename Layout::template mapping<Extents>;
    using element_type = T;
    using value_type = remove_cv_t<T>;
    using index_type = typename Extents::index_type;
    using size_type = typename Extents::size_type;
    using rank_type = size_t;
    using data_handle_type = typename Accessor::data_handle_type;
    using reference = typename Accessor::reference;

    constexpr mdspan() requires(Extents::rank_dynamic() > 0) && is_default_constructible_v<data_handle_type> &&
        is_default_constructible_v<mapping_type> && is_default_constructible_v<Accessor> = default;
#define GLASSC_FROM_SHAPE(...) \
    requires is_constructible_v<Extents, __VA_ARGS__> && is_constructible_v<mapping_type, Extents> && \
        is_default_constructible_v<Accessor>
    template <__glassc::index_source<index_type>... Sizes> GLASSC_FROM_SHAPE(Sizes...)
    constexpr explicit mdspan(data_handle_type data, Sizes... sizes)
        : mapping_(Extents(std::move(sizes)...)), data_(std::move(data)) {}
    template <class Size, size_t Count> GLASSC_FROM_SHAPE(span<Size, Count>)
    constexpr explicit(Count != Extents::rank_dynamic()) mdspan(data_handle_type data, span<Size, Count> sizes)
        : mapping_(Extents(sizes)), data_(std::move(data)) {}
    template <class Size, size_t Count> GLASSC_FROM_SHAPE(const array<Size, Count>&)
    constexpr explicit(Count != Extents::rank_dynamic()) mdspan(data_handle_type data, const array<Size, Count>& sizes)
        : mapping_(Extents(sizes)), data_(std::move(data)) {}
#undef GLASSC_FROM_SHAPE
    constexpr mdspan(data_handle_type data, const Extents& shape)
        requires is_constructible_v<mapping_type, const Extents&> && is_default_constructible_v<Accessor>
        : mapping_(shape), data_(std::move(data)) {}
    constexpr mdspan(data_handle_type data, const mapping_type& mapping) requires is_default_constructible_v<Accessor>
        : mapping_(mapping), data_(std::move(data)) {}
    constexpr mdspan(data_handle_type data, const mapping_type& mapping, const Accessor& accessor)
        : accessor_(accessor), mapping_(mapping), data_(std::move(data)) {}
    template <class Other, class OtherExtents, class OtherLayout, class OtherAccessor,
              class Mapping = typename OtherLayout::template mapping<OtherExtents>>
    requires is_constructible_v<mapping_type, const Mapping&> && is_constructible_v<Accessor, const OtherAccessor&>
    constexpr explicit(!is_convertible_v<const Mapping&, mapping_type> ||
                       !is_convertible_v<const OtherAccessor&, Accessor>)
        mdspan(const mdspan<Other, OtherExtents, OtherLayout, OtherAccessor>& other)
        : accessor_(other.accessor()), mapping_(other.mapping()), data_(other.data_handle()) {}

    template <__glassc::index_source<index_type>... Indices> requires(sizeof...(Indices) == Extents::rank())
    constexpr reference operator[](Indices... indices) const {
        return accessor_.access(data_, size_t(mapping_(index_type(std::move(indices))...)));
    }
    template <class Index> requires __glassc::index_source<const Index&, index_type>
    constexpr reference operator[](span<Index, Extents::rank()> indices) const {
        return [&]<size_t... Axis>(index_sequence<Axis...>) -> reference {
            return operator[](index_type(static_cast<const Index&>(indices[Axis]))...);
        }(make_index_sequence<Extents::rank()>());
    }
    template <class Index> requires __glassc::index_source<const Index&, index_type>
    constexpr reference operator[](const array<Index, Extents::rank()>& indices) const {
        return (*this)[span<const Index, Extents::rank()>(indices)];
    }

    friend constexpr void swap(mdspan& a, mdspan& b) noexcept {
        ranges::swap(a.data_, b.data_), ranges::swap(a.mapping_, b.mapping_), ranges::swap(a.accessor_, b.accessor_);
    }

    static constexpr size_t rank() noexcept { return Extents::rank(); }
    static constexpr size_t rank_dynamic() noexcept { return Extents::rank_dynamic(); }
    static constexpr size_t static_extent(size_t axis) noexcept { return Extents::static_extent(axis); }
    constexpr index_type extent(size_t axis) const noexcept { return extents().extent(axis); }
    constexpr size_type size() const noexcept { return __glassc::volume(extents()); }
    [[nodiscard]] constexpr bool empty() const noexcept { return size() == 0; }

    constexpr const Extents& extents() const noexcept { return mapping_.extents(); }
    constexpr const data_handle_type& data_handle() const noexcept { return data_; }
    constexpr const mapping_type& mapping() const noexcept { return mapping_; }
    constexpr const Accessor& accessor() const noexcept { return accessor_; }

    static constexpr bool is_always_unique() { return mapping_type::is_always_unique(); }
    static constexpr bool is_always_exhaustive() { return mapping_type::is_always_exhaustive(); }
    static constexpr bool is_always_strided() { return mapping_type::is_always_strided(); }
    constexpr bool is_unique() const { return mapping_.is_unique(); }
    constexpr bool is_exhaustive() const { return mapping_.is_exhaustive(); }
    constexpr bool is_strided() const { return mapping_.is_strided(); }
    constexpr index_type stride(size_t axis) const { return mapping_.stride(axis); }

private:
    [[no_unique_address]] Accessor accessor_{};
    [[no_unique_address]] mapping_type mapping_{};
    data_handle_type data_{};
};

template <class Array> requires(rank_v<Array> == 1)
mdspan(Array&) -> mdspan<remove_extent_t<Array>, extents<size_t, extent_v<Array>>>;
template <class Pointer> requires is_pointer_v<remove_reference_t<Pointer>>
mdspan(Pointer&&) -> mdspan<remove_pointer_t<remove_reference_t<Pointer>>, extents<size_t>>;
template <class T, class... Sizes> requires(sizeof...(Sizes) > 0) && (__is_convertible(Sizes, size_t) && ...)
explicit mdspan(T*, Sizes...) -> mdspan<T, dextents<size_t, sizeof...(Sizes)>>;
template <class T, class Size, size_t Count> mdspan(T*, span<Size, Count>) -> mdspan<T, dextents<size_t, Count>>;
template <class T, class Size, size_t Count>
mdspan(T*, const array<Size, Count>&) -> mdspan<T, dextents<size_t, Count>>;
template <class T, class Index, size_t... Extents>
mdspan(T*, const extents<Index, Extents...>&) -> mdspan<T, extents<Index, Extents...>>;
template <class T, class Mapping>
mdspan(T*, const Mapping&) -> mdspan<T, typename Mapping::extents_type, typename Mapping::layout_type>;
template <class Mapping, class Accessor>
mdspan(const typename Accessor::data_handle_type&, const Mapping&, const Accessor&)
    -> mdspan<typename Accessor::element_type, typename Mapping::extents_type, typename Mapping::layout_type, Accessor>;

} // namespace std
