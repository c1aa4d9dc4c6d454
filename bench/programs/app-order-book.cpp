// An exchange's order books: price levels in std::map, queues in std::list, a hashed index, and listeners for trades.
#include <algorithm>
#include <functional>
#include <iostream>
#include <list>
#include <map>
#include <string>
#include <unordered_map>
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

class Money {
public:
    constexpr explicit Money(long cents = 0) : cents_(cents) {}
    long cents() const { return cents_; }
    Money& operator+=(Money other) {
        cents_ += other.cents_;
        return *this;
    }
    friend Money operator+(Money a, Money b) { return a += b; }
    friend Money operator*(Money price, int quantity) { return Money(price.cents_ * quantity); }
    friend bool operator<(Money a, Money b) { return a.cents_ < b.cents_; }
    friend bool operator>(Money a, Money b) { return b < a; }
    friend std::ostream& operator<<(std::ostream& out, Money amount) { return out << amount.cents_ << " cents"; }

private:
    long cents_;
};

enum class Side { Buy, Sell };

struct Order {
    int id, trader;
    Side side;
    Money limit;
    int quantity;
};

struct Trade {
    int buyer, seller;
    Money price;
    int quantity;
};

class Listener {
public:
    virtual ~Listener() = default;
    virtual void onTrade(const Trade& trade) = 0;
};

// The orders that wait on one side, the best price first and the oldest first within a price.
template <class Better>
class Ladder {
public:
    void rest(const Order& order) {
        Queue& queue = levels_[order.limit];
        index_[order.id] = queue.insert(queue.end(), order);
    }
    bool cancel(int id) {
        auto found = index_.find(id);
        if (found == index_.end()) return false;
        auto level = levels_.find(found->second->limit);
        level->second.erase(found->second);
        if (level->second.empty()) levels_.erase(level);
        index_.erase(found);
        return true;
    }
    template <class Report>
    void match(Order& incoming, Report report) {
        while (incoming.quantity > 0 && !levels_.empty()) {
            auto& [price, queue] = *levels_.begin();
            if (Better()(incoming.limit, price)) break;
            Order& resting = queue.front();
            int quantity = std::min(incoming.quantity, resting.quantity);
            incoming.quantity -= quantity;
            resting.quantity -= quantity;
            report(resting, quantity);
            if (resting.quantity == 0) cancel(resting.id);
        }
    }

private:
    using Queue = std::list<Order>;
    std::map<Money, Queue, Better> levels_;
    std::unordered_map<int, Queue::iterator> index_;
};

class Book {
public:
    void submit(Order order) {
        if (order.side == Side::Buy) execute(order, asks_, bids_);
        else execute(order, bids_, asks_);
    }
    bool cancel(int id) { return bids_.cancel(id) || asks_.cancel(id); }
    void subscribe(Listener& listener) { listeners_.push_back(&listener); }

private:
    template <class Opposite, class Own>
    void execute(Order& order, Opposite& opposite, Own& own) {
        opposite.match(order, [&](const Order& resting, int quantity) {
            Trade trade{order.trader, resting.trader, resting.limit, quantity};
            if (order.side == Side::Sell) std::swap(trade.buyer, trade.seller);
            for (Listener* listener : listeners_) listener->onTrade(trade);
        });
        if (order.quantity > 0) own.rest(order);
    }

    Ladder<std::greater<Money>> bids_;
    Ladder<std::less<Money>> asks_;
    std::vector<Listener*> listeners_;
};

struct Ticker : Listener {
    void onTrade(const Trade& trade) override {
        ++trades;
        turnover += trade.price * trade.quantity;
    }
    long trades = 0;
    Money turnover;
};

class ClearingHouse : public Listener {
public:
    explicit ClearingHouse(int traders) : balances_(traders) {}
    void onTrade(const Trade& trade) override {
        balances_[trade.buyer] += trade.price * -trade.quantity;
        balances_[trade.seller] += trade.price * trade.quantity;
    }
    Money richest() const { return *std::max_element(balances_.begin(), balances_.end()); }

private:
    std::vector<Money> balances_;
};

int main() {
    const int traders = 200, lifetime = 4000;
    const std::vector<std::string> symbols = {"COAL", "CORN", "GOLD", "IRON", "RICE", "WOOL"};
    Random random(seed);
    Ticker ticker;
    ClearingHouse house(traders);
    std::map<std::string, Book> books;
    for (const std::string& symbol : symbols) {
        books[symbol].subscribe(ticker);
        books[symbol].subscribe(house);
    }

    std::vector<Book*> placedIn(lifetime, nullptr);
    Money fair(50000);
    long expired = 0;
    for (int id = 0; id < 750000; ++id) {
        Book*& book = placedIn[id % lifetime];
        if (book && book->cancel(id - lifetime)) ++expired;
        if (id % 64 == 0) fair += Money(static_cast<long>(random.below(5)) - 2);
        book = &books.at(symbols[random.below(symbols.size())]);
        Side side = random.below(2) ? Side::Buy : Side::Sell;
        long margin = static_cast<long>(random.below(40)) - 12;
        int trader = random.below(traders), quantity = 1 + random.below(100);
        book->submit({id, trader, side, fair + Money(side == Side::Buy ? -margin : margin), quantity});
    }
    std::cout << "trades " << ticker.trades << "\nexpired " << expired << "\nturnover " << ticker.turnover
              << "\nrichest " << house.richest() << '\n';
}
