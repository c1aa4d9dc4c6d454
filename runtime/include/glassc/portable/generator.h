// A coroutine that yields a range [coro.generator].
//
// Generators that yield one another's elements form a stack. The outermost promise knows the top of it, so each step
// resumes the innermost coroutine directly.
#pragma once

namespace std {

template <class Ref, class Value = void, class Allocator = void> class generator;

namespace pmr {
template <class T> class polymorphic_allocator;
template <class Ref, class Value = void> using generator = std::generator<Ref, Value, polymorphic_allocator<byte>>;
} // namespace pmr

namespace ranges {
template <range Range, class Allocator = allocator<byte>> struct elements_of {
    [[no_unique_address]] Range range;
    [[no_unique_address]] Allocator allocator = Allocator();
};
template <class Range, class Allocator = allocator<byte>>
elements_of(Range&&, Allocator = Allocator()) -> elements_of<Range&&, Allocator>;
} // namespace ranges

namespace __glassc {

template <class Yielded> class yielding_promise {
    template <class, class, class> friend class std::generator;
    using Plain = remove_cvref_t<Yielded>;

    struct Copy : suspend_always {
        Plain value;
        yielding_promise* root;

        void await_suspend(coroutine_handle<>) noexcept { root->value_ = std::addressof(value); }
    };

    template <class Generator> struct Descent {
        Generator inner;
        yielding_promise* outer;
        exception_ptr failure = nullptr;

        bool await_ready() const noexcept { return !inner.frame_; }
        coroutine_handle<> await_suspend(coroutine_handle<> suspended) noexcept {
            yielding_promise& promise = inner.frame_.promise();
            promise.root_ = outer->root_, promise.parent_ = suspended, promise.failure_ = &failure;
            return outer->root_->top_ = inner.frame_;
        }
        void await_resume() {
            if (failure) std::rethrow_exception(failure);
        }
    };

    struct Ascent : suspend_always {
        yielding_promise* finished;

        coroutine_handle<> await_suspend(coroutine_handle<>) noexcept {
            if (finished->parent_) return finished->root_->top_ = finished->parent_;
            return std::noop_coroutine();
        }
    };

    yielding_promise* root_ = this;
    coroutine_handle<> top_, parent_;
    exception_ptr* failure_ = nullptr;
    add_pointer_t<Yielded> value_ = nullptr;

public:
    suspend_always initial_suspend() const noexcept { return {}; }
    Ascent final_suspend() noexcept { return {{}, this}; }
    void await_transform() = delete;
    void return_void() const noexcept {}
    void unhandled_exception() {
        if (!failure_) throw;
        *failure_ = std::current_exception();
    }

    suspend_always yield_value(Yielded value) noexcept {
        return root_->value_ = std::addressof(value), suspend_always();
    }
    auto yield_value(const remove_reference_t<Yielded>& value)
        requires is_rvalue_reference_v<Yielded> && constructible_from<Plain, const remove_reference_t<Yielded>&>
    {
        return Copy{{}, Plain(value), root_};
    }

    template <class Generator, class Unused> requires same_as<typename remove_reference_t<Generator>::yielded, Yielded>
    auto yield_value(ranges::elements_of<Generator, Unused> all) noexcept {
        return Descent<remove_reference_t<Generator>>{std::move(all.range), this};
    }
    template <ranges::input_range Range, class Unused>
    requires(!requires { requires same_as<typename remove_reference_t<Range>::yielded, Yielded>; })
    auto yield_value(ranges::elements_of<Range, Unused> all) {
        auto walk = [](ranges::iterator_t<Range> at, ranges::sentinel_t<Range> end) -> generator<Yielded> {
            for (; at != end; ++at) co_yield *at;
        };
        return Descent<generator<Yielded>>{walk(ranges::begin(all.range), ranges::end(all.range)), this};
    }
};

// Keeps an allocator behind a frame, with the function that knows its type.
template <class Allocator> class allocated_frame {
    struct alignas(__STDCPP_DEFAULT_NEW_ALIGNMENT__) Block {
        void (*release)(Block*, size_t);
    };

    static constexpr size_t blocks_(size_t bytes) { return (bytes + sizeof(Block) - 1) / sizeof(Block); }

    template <class Given> static void* allocate_(const Given& given, size_t size) {
        using Source = typename allocator_traits<
            conditional_t<is_void_v<Allocator>, Given, Allocator>>::template rebind_alloc<Block>;
        Source source(given);
        Block* start = source.allocate(blocks_(size) + 1 + blocks_(sizeof(Source)));
        Block* tail = start + blocks_(size);
        ::new (static_cast<void*>(tail + 1)) Source(std::move(source));
        tail->release = [](Block* frame, size_t count) {
            Source& kept = *reinterpret_cast<Source*>(frame + count + 1);
            Source taken(std::move(kept));
            kept.~Source();
            taken.deallocate(frame, count + 1 + blocks_(sizeof(Source)));
        };
        return start;
    }

public:
    static void* operator new(size_t size) {
        return allocate_(conditional_t<is_void_v<Allocator>, allocator<Block>, Allocator>(), size);
    }
    template <class Given, class... Args>
    static void* operator new(size_t size, allocator_arg_t, const Given& given, const Args&...) {
        return allocate_(given, size);
    }
    template <class Object, class Given, class... Args>
    static void* operator new(size_t size, const Object&, allocator_arg_t, const Given& given, const Args&...) {
        return allocate_(given, size);
    }
    static void operator delete(void* frame, size_t size) noexcept {
        Block* start = static_cast<Block*>(frame);
        start[blocks_(size)].release(start, blocks_(size));
    }
};

} // namespace __glassc

template <class Ref, class Value, class Allocator>
class generator : public ranges::view_interface<generator<Ref, Value, Allocator>> {
    template <class> friend class __glassc::yielding_promise;
    using Reference = conditional_t<is_void_v<Value>, Ref&&, Ref>;

public:
    using yielded = conditional_t<is_reference_v<Reference>, Reference, const Reference&>;

    struct promise_type : __glassc::yielding_promise<yielded>, __glassc::allocated_frame<Allocator> {
        generator get_return_object() noexcept {
            return generator(coroutine_handle<promise_type>::from_promise(*this));
        }
    };

private:
    class Iterator {
    public:
        using value_type = conditional_t<is_void_v<Value>, remove_cvref_t<Ref>, Value>;
        using difference_type = ptrdiff_t;

        explicit Iterator(coroutine_handle<promise_type> frame) noexcept : frame_(frame) {}
        Iterator(Iterator&&) = default;
        Iterator& operator=(Iterator&&) = default;

        Reference operator*() const { return static_cast<Reference>(*frame_.promise().value_); }
        Iterator& operator++() { return frame_.promise().top_.resume(), *this; }
        void operator++(int) { ++*this; }
        bool operator==(default_sentinel_t) const noexcept { return frame_.done(); }

    private:
        coroutine_handle<promise_type> frame_;
    };

    explicit generator(coroutine_handle<promise_type> frame) noexcept : frame_(frame) {}

    coroutine_handle<promise_type> frame_;

public:
    generator(generator&& other) noexcept : frame_(std::exchange(other.frame_, nullptr)) {}
    generator& operator=(generator other) noexcept { return std::swap(frame_, other.frame_), *this; }
    ~generator() {
        if (frame_) frame_.destroy();
    }

    Iterator begin() {
        frame_.promise().top_ = frame_;
        frame_.resume();
        return Iterator(frame_);
    }
    default_sentinel_t end() const noexcept { return default_sentinel; }
};

} // namespace std
