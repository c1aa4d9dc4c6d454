// The ways to pick elements of a valarray [class.slice] to [template.indirect.array]. Each comes to a list of indices.
#pragma once

namespace std {

class slice {
    size_t start_ = 0, size_ = 0, stride_ = 0;

public:
    slice() = default;
    slice(size_t start, size_t size, size_t stride) : start_(start), size_(size), stride_(stride) {}

    size_t start() const { return start_; }
    size_t size() const { return size_; }
    size_t stride() const { return stride_; }
};

class gslice {
    size_t start_ = 0;
    valarray<size_t> sizes_, strides_;

public:
    gslice() = default;
    gslice(size_t start, const valarray<size_t>& sizes, const valarray<size_t>& strides)
        : start_(start), sizes_(sizes), strides_(strides) {}

    size_t start() const { return start_; }
    valarray<size_t> size() const { return sizes_; }
    valarray<size_t> stride() const { return strides_; }
};

namespace __glassc {

inline valarray<size_t> selected(const valarray<size_t>& indices) { return indices; }

inline valarray<size_t> selected(slice cut) {
    return {generated, cut.size(), [&](size_t index) { return cut.start() + index * cut.stride(); }};
}

// The last dimension varies fastest.
inline valarray<size_t> selected(const gslice& cut) {
    valarray<size_t> sizes = cut.size(), strides = cut.stride();
    size_t count = sizes.size() != 0;
    for (size_t size : sizes) count *= size;
    return {generated, count, [&](size_t rest) {
                size_t position = cut.start();
                for (size_t axis = sizes.size(); axis-- > 0; rest /= sizes[axis])
                    position += rest % sizes[axis] * strides[axis];
                return position;
            }};
}

inline valarray<size_t> selected(const valarray<bool>& mask) {
    size_t count = 0, next = 0;
    for (bool is_set : mask) count += is_set;
    return {generated, count, [&](size_t) {
                while (!mask[next]) ++next;
                return next++;
            }};
}

// Refers to some elements of a valarray, and assigns to those.
template <class T> class selection {
    friend class valarray<T>;

    T* elements_;
    valarray<size_t> indices_;

public:
    using value_type = T;

    template <class Choice>
    selection(T* elements, const Choice& choice) : elements_(elements), indices_(__glassc::selected(choice)) {}
    selection(const selection&) = default;

    const selection& operator=(const selection& other) const { return *this = valarray<T>(other), *this; }
    void operator=(const T& value) const {
        for (size_t index : indices_) elements_[index] = value;
    }
#define GLASSC_UPDATE(op) \
    void operator op## = (const valarray<T>& values) const { \
        for (size_t index = 0; index < indices_.size(); ++index) elements_[indices_[index]] op## = values[index]; \
    }
    GLASSC_UPDATE()
    GLASSC_EACH_ARITHMETIC(GLASSC_UPDATE)
#undef GLASSC_UPDATE
};

} // namespace __glassc

#define GLASSC_SELECTION(name) \
    template <class T> struct name : __glassc::selection<T> { \
        using __glassc::selection<T>::selection; \
        using __glassc::selection<T>::operator=; \
        name(const name&) = default; \
        const name& operator=(const name& other) const { return __glassc::selection<T>::operator=(other), *this; } \
    };
GLASSC_SELECTION(slice_array)
GLASSC_SELECTION(gslice_array)
GLASSC_SELECTION(mask_array)
GLASSC_SELECTION(indirect_array)
#undef GLASSC_SELECTION

} // namespace std
