// A thread that is asked to stop, and joined, when its owner ends [thread.jthread.class].
#pragma once
#include <stop_token>

namespace std {

class jthread {
public:
    using id = thread::id;
    using native_handle_type = thread::native_handle_type;

    jthread() noexcept : source_(nostopstate) {}
    jthread(jthread&&) noexcept = default;

    template <class Function, class... Args> requires(!__is_same(__remove_cvref(Function), jthread))
    explicit jthread(Function&& function, Args&&... args) {
        if constexpr (is_invocable_v<decay_t<Function>, stop_token, decay_t<Args>...>)
            thread_ = thread(std::forward<Function>(function), source_.get_token(), std::forward<Args>(args)...);
        else thread_ = thread(std::forward<Function>(function), std::forward<Args>(args)...);
    }

    ~jthread() {
        if (joinable()) request_stop(), join();
    }

    jthread& operator=(jthread&& other) noexcept { return jthread(std::move(other)).swap(*this), *this; }

    void swap(jthread& other) noexcept { source_.swap(other.source_), thread_.swap(other.thread_); }
    friend void swap(jthread& a, jthread& b) noexcept { a.swap(b); }

    [[nodiscard]] bool joinable() const noexcept { return thread_.joinable(); }
    void join() { thread_.join(); }
    void detach() { thread_.detach(); }
    [[nodiscard]] id get_id() const noexcept { return thread_.get_id(); }
    [[nodiscard]] native_handle_type native_handle() { return thread_.native_handle(); }
    [[nodiscard]] static unsigned hardware_concurrency() noexcept { return thread::hardware_concurrency(); }

    [[nodiscard]] stop_source get_stop_source() noexcept { return source_; }
    [[nodiscard]] stop_token get_stop_token() const noexcept { return source_.get_token(); }
    bool request_stop() noexcept { return source_.request_stop(); }

private:
    stop_source source_;
    thread thread_;
};

} // namespace std
