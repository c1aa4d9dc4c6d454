// The state that a promise shares with its futures, and the errors of misusing it [futures.state, futures.errors].
#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

namespace std {

enum class future_status { ready, timeout, deferred };
enum class future_errc { future_already_retrieved = 1, promise_already_satisfied, no_state, broken_promise };

template <> struct is_error_code_enum<future_errc> : true_type {};
const error_category& future_category() noexcept;
inline error_code make_error_code(future_errc value) noexcept { return {int(value), future_category()}; }
inline error_condition make_error_condition(future_errc value) noexcept { return {int(value), future_category()}; }

class future_error : public logic_error {
public:
    explicit future_error(future_errc value)
        : logic_error("std::future_error: " + error_code(value).message()), code_(value) {}
    ~future_error() override;

    const char* what() const noexcept override;
    const error_code& code() const noexcept { return code_; }

private:
    error_code code_;
};

namespace __glassc {

// What is stored for a result of type T.
template <class T> struct future_value_for {
    using type = T;
};
template <class T> struct future_value_for<T&> {
    using type = reference_wrapper<T>;
};
template <> struct future_value_for<void> {
    struct type {};
};
template <class T> using future_value = typename future_value_for<T>::type;

// All of the state that does not depend on the type of the result.
class future_signal {
public:
    virtual ~future_signal() = default;

    void mark_retrieved() {
        if (__atomic_exchange_n(&is_retrieved_, true, __ATOMIC_SEQ_CST))
            throw future_error(future_errc::future_already_retrieved);
    }

    void set_exception(exception_ptr failure) {
        unique_lock<mutex> held = claim();
        failure_ = failure;
        announce();
    }

    // The provider is going away, and whoever waits must not wait for ever.
    void abandon() {
        if (!is_satisfied_) set_exception(std::make_exception_ptr(future_error(future_errc::broken_promise)));
    }

    // Keeps the result from its readers until this thread has ended, and with it its thread-local objects.
    static void hold_until_thread_exit(shared_ptr<future_signal> state) {
        struct entry {
            shared_ptr<future_signal> state;
            void* earlier;
        };
        static pthread_key_t key;
        [[maybe_unused]] static int once = pthread_key_create(&key, [](void* next) {
            while (unique_ptr<entry> held{static_cast<entry*>(next)}) {
                lock_guard<mutex> guard(held->state->mutex_);
                held->state->is_held_back_ = false;
                if (held->state->is_satisfied_) held->state->announce();
                next = held->earlier;
            }
        });
        unique_lock<mutex> held = state->claim();
        state->is_held_back_ = true;
        pthread_setspecific(key, new entry{state, pthread_getspecific(key)});
    }

    void wait() {
        finish();
        unique_lock<mutex> held(mutex_);
        while (!is_ready_) became_ready_.wait(held);
    }

    template <class Clock, class Duration> future_status wait_until(const chrono::time_point<Clock, Duration>& point) {
        unique_lock<mutex> held(mutex_);
        if (is_deferred_ && !is_ready_) return future_status::deferred;
        return became_ready_.wait_until(held, point, [this] { return is_ready_; }) ? future_status::ready
                                                                                   : future_status::timeout;
    }

protected:
    // Runs a deferred function, or joins the thread that runs it.
    virtual void finish() {}

    unique_lock<mutex> claim() {
        unique_lock<mutex> held(mutex_);
        if (is_satisfied_) throw future_error(future_errc::promise_already_satisfied);
        return held;
    }

    void announce() {
        is_satisfied_ = true;
        is_ready_ = !is_held_back_;
        became_ready_.notify_all();
    }

    exception_ptr failure_;
    bool is_deferred_ = false;

private:
    bool is_retrieved_ = false;
    bool is_satisfied_ = false;
    bool is_held_back_ = false;
    bool is_ready_ = false;
    mutex mutex_;
    condition_variable became_ready_;
};

template <class T> class future_state : public future_signal {
public:
    template <class... Given> void set_value(Given&&... given) {
        unique_lock<mutex> held = claim();
        value_.reset(new future_value<T>(std::forward<Given>(given)...));
        announce();
    }

    // Stores what the function returns or throws.
    template <class Function> void set_outcome_of(Function&& function) {
        claim();
        try {
            if constexpr (__is_void(T)) function(), set_value();
            else set_value(function());
        } catch (...) {
            set_exception(std::current_exception());
        }
    }

    future_value<T>& result() {
        wait();
        if (failure_) std::rethrow_exception(failure_);
        return *value_;
    }

private:
    unique_ptr<future_value<T>> value_;
};

template <class T, class... Parts> class async_state : public future_state<T> {
public:
    template <class... Given> async_state(bool starts_now, Given&&... given) : call_(0, std::forward<Given>(given)...) {
        this->is_deferred_ = !starts_now;
        if (starts_now) worker_ = thread([this] { this->set_outcome_of(call_); });
    }

    ~async_state() override {
        if (worker_.joinable()) worker_.join();
    }

private:
    void finish() override {
        std::call_once(finished_, [this] { this->is_deferred_ ? this->set_outcome_of(call_) : worker_.join(); });
    }

    deferred_call<Parts...> call_;
    thread worker_;
    once_flag finished_;
};

template <class State> State& existing(const shared_ptr<State>& state) {
    if (!state) throw future_error(future_errc::no_state);
    return *state;
}

// What future and shared_future have in common.
template <class T> class future_base {
public:
    future_base() noexcept = default;
    explicit future_base(shared_ptr<future_state<T>> state) : state_(std::move(state)) {}

    bool valid() const noexcept { return bool(state_); }
    void wait() const { state().wait(); }

    template <class Clock, class Duration>
    future_status wait_until(const chrono::time_point<Clock, Duration>& point) const {
        return state().wait_until(point);
    }

    template <class Rep, class Period> future_status wait_for(const chrono::duration<Rep, Period>& span) const {
        return wait_until(chrono::steady_clock::now() + span);
    }

protected:
    future_state<T>& state() const { return __glassc::existing(state_); }

private:
    shared_ptr<future_state<T>> state_;
};

} // namespace __glassc
} // namespace std
