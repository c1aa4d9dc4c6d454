// A simulated bank: events behind a virtual function, in a priority queue of smart pointers.
#include <stdio.h>

#include <deque>
#include <memory>
#include <queue>
#include <vector>

class Random {
public:
    explicit Random(unsigned long long seed) : state_(seed) {}
    unsigned below(unsigned limit) {
        state_ = state_ * 6364136223846793005ULL + 1442695040888963407ULL;
        return static_cast<unsigned>(state_ >> 33) % limit;
    }

private:
    unsigned long long state_;
};

// Volatile, so that the inputs are unknown until run time.
volatile unsigned seed = 4711;

class Bank;

class Event {
public:
    Event(unsigned long time, unsigned long serial) : time_(time), serial_(serial) {}
    virtual ~Event() = default;
    virtual void happen(Bank& bank) const = 0;
    unsigned long time() const { return time_; }
    bool isAfter(const Event& other) const { return time_ != other.time_ ? time_ > other.time_ : serial_ > other.serial_; }

private:
    unsigned long time_, serial_;
};

struct Customer {
    unsigned long arrived;
    unsigned work;
};

class Bank {
public:
    Bank(unsigned tellers, unsigned seed) : random(seed), queues(tellers) {}

    template <class Kind, class... Details>
    void schedule(unsigned delay, Details... details) {
        events_.push(std::make_shared<Kind>(now + delay, serial_++, details...));
    }
    void runUntil(unsigned long end) {
        while (now < end) {
            std::shared_ptr<Event> event = events_.top();
            events_.pop();
            now = event->time();
            event->happen(*this);
        }
    }

    Random random;
    std::vector<std::deque<Customer>> queues;
    unsigned long now = 0, served = 0, waited = 0;

private:
    struct Later {
        bool operator()(const std::shared_ptr<Event>& a, const std::shared_ptr<Event>& b) const { return a->isAfter(*b); }
    };
    std::priority_queue<std::shared_ptr<Event>, std::vector<std::shared_ptr<Event>>, Later> events_;
    unsigned long serial_ = 0;
};

class Departure : public Event {
public:
    Departure(unsigned long time, unsigned long serial, size_t teller) : Event(time, serial), teller_(teller) {}
    void happen(Bank& bank) const override {
        std::deque<Customer>& queue = bank.queues[teller_];
        ++bank.served;
        bank.waited += bank.now - queue.front().arrived;
        queue.pop_front();
        if (!queue.empty()) bank.schedule<Departure>(queue.front().work, teller_);
    }

private:
    size_t teller_;
};

class Arrival : public Event {
public:
    using Event::Event;
    void happen(Bank& bank) const override {
        size_t best = 0;
        for (size_t teller = 1; teller < bank.queues.size(); ++teller)
            if (bank.queues[teller].size() < bank.queues[best].size()) best = teller;
        Customer customer{bank.now, 1 + bank.random.below(200)};
        if (bank.queues[best].empty()) bank.schedule<Departure>(customer.work, best);
        bank.queues[best].push_back(customer);
        bank.schedule<Arrival>(bank.random.below(20));
    }
};

int main() {
    Bank bank(12, seed);
    bank.schedule<Arrival>(0);
    bank.runUntil(8000000);
    printf("served %lu\nwaited %lu\n", bank.served, bank.waited);
}
