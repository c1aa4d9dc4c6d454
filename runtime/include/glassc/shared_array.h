// make_shared for arrays [util.smartptr.shared.create].
#pragma once
#include <glassc/shared_ptr.h>

namespace std {

namespace __glassc {

// The innermost elements of an array, and their deleter.
template <class Element> struct shared_elements {
    Element* first;
    size_t size, made = 0;

    void operator()(const void*) {
        while (made > 0) first[--made].~Element();
        allocator<Element>().deallocate(first, size);
    }
};

// Each of the `count` rows is a copy of the model, if there is one.
template <class T, class... Row> shared_ptr<T> share_array(size_t count, const Row*... model) {
    using Element = __remove_cv(remove_all_extents_t<T>);
    constexpr size_t row_size = sizeof(remove_extent_t<T>) / sizeof(Element);
    shared_elements<Element> all{allocator<Element>().allocate(count * row_size), count * row_size};
    try {
        for (; all.made < all.size; ++all.made)
            ::new ((void*)(all.first + all.made))
                Element(reinterpret_cast<const Element*>(model)[all.made % row_size]...);
    } catch (...) {
        all(nullptr);
        throw;
    }
    return shared_ptr<T>(reinterpret_cast<remove_extent_t<T>*>(all.first), all);
}

} // namespace __glassc

template <class T> requires is_unbounded_array_v<T>
shared_ptr<T> make_shared(size_t count) {
    return __glassc::share_array<T>(count);
}
template <class T> requires is_unbounded_array_v<T>
shared_ptr<T> make_shared(size_t count, const remove_extent_t<T>& model) {
    return __glassc::share_array<T>(count, std::addressof(model));
}
template <class T> requires is_bounded_array_v<T>
shared_ptr<T> make_shared() {
    return __glassc::share_array<T>(extent_v<T>);
}
template <class T> requires is_bounded_array_v<T>
shared_ptr<T> make_shared(const remove_extent_t<T>& model) {
    return __glassc::share_array<T>(extent_v<T>, std::addressof(model));
}

} // namespace std
