// What the sources, tokens and callbacks of one request to stop share [stoptoken.concepts].
//
// Its layout and the meaning of its bits are libstdc++'s, so either library's code can use a state that the other made.
#pragma once
#include <atomic>
#include <pthread.h>
#include <semaphore>

namespace std::__glassc {

struct stop_listener {
    void (*tell_)(stop_listener*) noexcept;
    stop_listener *previous_ = nullptr, *next_ = nullptr;
    // While it is being told, where it says that it has destroyed itself.
    bool* is_gone_ = nullptr;
    binary_semaphore is_told_{0};
};

class stop_state {
public:
    static constexpr unsigned requested_ = 1, locked_ = 2, one_source_ = 4;

    atomic<unsigned> owners_{1}, bits_{one_source_};

    bool request_() noexcept {
        lock_();
        bool is_first = !(bits_.fetch_or(requested_) & requested_);
        if (is_first) requester_ = pthread_self();
        while (stop_listener* listener = is_first ? first_ : nullptr) {
            unlink_(listener);
            unlock_();
            bool is_gone = false;
            listener->is_gone_ = &is_gone;
            listener->tell_(listener);
            if (!is_gone) listener->is_gone_ = nullptr, listener->is_told_.release();
            lock_();
        }
        return unlock_(), is_first;
    }

    // Returns whether it has to be removed again.
    bool add_(stop_listener* listener) noexcept {
        lock_();
        bool is_late = bits_.load() & requested_;
        if (!is_late) {
            if ((listener->next_ = first_)) first_->previous_ = listener;
            first_ = listener;
        }
        unlock_();
        if (is_late) listener->tell_(listener);
        return !is_late;
    }

    // If another thread is telling it, that is waited for.
    void remove_(stop_listener* listener) noexcept {
        lock_();
        bool is_listed = listener == first_ || listener->previous_;
        if (is_listed) unlink_(listener);
        unlock_();
        if (is_listed) return;
        if (requester_ != pthread_self()) listener->is_told_.acquire();
        else if (listener->is_gone_) *listener->is_gone_ = true;
    }

private:
    void lock_() noexcept {
        while (bits_.fetch_or(locked_) & locked_) sched_yield();
    }
    void unlock_() noexcept { bits_.fetch_and(~locked_); }

    void unlink_(stop_listener* listener) noexcept {
        (listener->previous_ ? listener->previous_->next_ : first_) = listener->next_;
        if (listener->next_) listener->next_->previous_ = listener->previous_;
    }

    stop_listener* first_ = nullptr;
    pthread_t requester_ = 0;
};

// One owner of a state.
struct stop_share {
    stop_state* state_ = nullptr;

    stop_share() = default;
    stop_share(const stop_share& other) noexcept : state_(other.state_) {
        if (state_) ++state_->owners_;
    }
    stop_share(stop_share&& other) noexcept : state_(other.state_) { other.state_ = nullptr; }
    stop_share& operator=(stop_share other) noexcept { return std::swap(state_, other.state_), *this; }
    ~stop_share() {
        if (state_ && --state_->owners_ == 0) delete state_;
    }

    bool has_any_(unsigned bits) const noexcept { return state_ && (state_->bits_.load() & bits); }
};

} // namespace std::__glassc
