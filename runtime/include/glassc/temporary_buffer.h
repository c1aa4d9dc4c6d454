// Raw memory as C++98 offered it [depr.temporary.buffer], [depr.storage.iterator].
#pragma once
#include <glassc/uninitialized.h>

namespace std {

// Asks for half as much each time that it gets nothing.
template <class T> pair<T*, ptrdiff_t> get_temporary_buffer(ptrdiff_t count) noexcept {
    for (count = std::min<ptrdiff_t>(count, __PTRDIFF_MAX__ / sizeof(T)); count > 0; count = count == 1 ? 0 : (count + 1) / 2)
        if (void* block = ::operator new(count * sizeof(T), nothrow)) return {static_cast<T*>(block), count};
    return {nullptr, 0};
}

template <class T> void return_temporary_buffer(T* block) { ::operator delete(block); }

template <class Output, class T>
class raw_storage_iterator : public iterator<output_iterator_tag, void, void, void, void> {
    Output place_;

public:
    explicit raw_storage_iterator(Output place) : place_(place) {}

    raw_storage_iterator& operator=(const T& value) { return ::new ((void*)std::addressof(*place_)) T(value), *this; }
    raw_storage_iterator& operator=(T&& value) {
        return ::new ((void*)std::addressof(*place_)) T(std::move(value)), *this;
    }
    raw_storage_iterator& operator*() { return *this; }
    raw_storage_iterator& operator++() { return (void)++place_, *this; }
    raw_storage_iterator operator++(int) { return raw_storage_iterator(place_++); }
    Output base() const { return place_; }
};

} // namespace std
