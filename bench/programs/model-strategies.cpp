// A template method that calls virtual steps and a strategy, some of them through a second base.
#include <stdio.h>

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

struct Discount {
    virtual ~Discount() {}
    virtual unsigned reduce(unsigned price) const = 0;
};
struct FullPrice : Discount {
    unsigned reduce(unsigned price) const override { return price; }
};
struct Percentage : Discount {
    unsigned reduce(unsigned price) const override { return price - price * percent / 100; }
    unsigned percent = 15;
};
struct Voucher : Discount {
    unsigned reduce(unsigned price) const override { return price > worth ? price - worth : 0; }
    unsigned worth = 300;
};

struct Tracked {
    virtual ~Tracked() {}
    virtual void touch() { ++touches; }
    unsigned touches = 0;
};

class Order {
public:
    Order(unsigned price, const Discount& discount) : price(price), discount_(discount) {}
    virtual ~Order() {}
    unsigned total() const { return discount_.reduce(price) + postage() + tax(); }
    unsigned price;

private:
    virtual unsigned postage() const { return 40; }
    virtual unsigned tax() const { return price / 8; }
    const Discount& discount_;
};
class Download : public Order {
    using Order::Order;
    unsigned postage() const override { return 0; }
};
class Export : public Tracked, public Order {
public:
    using Order::Order;

private:
    unsigned postage() const override { return 90 + touches; }
    unsigned tax() const override { return 0; }
};

int main() {
    Random random(seed);
    FullPrice full;
    Percentage percentage;
    Voucher voucher;
    const Discount* discounts[] = {&full, &percentage, &voucher};
    Order* orders[400];
    for (Order*& order : orders) {
        const Discount& discount = *discounts[random.below(3)];
        unsigned price = random.below(2000), kind = random.below(3);
        order = kind == 0 ? new Order(price, discount) : kind == 1 ? new Download(price, discount)
                                                                   : static_cast<Order*>(new Export(price, discount));
    }
    unsigned takings = 0;
    for (int round = 0; round < 30000; ++round) {
        Order* changed = orders[random.below(400)];
        changed->price = random.below(2000);
        for (const Order* order : orders) takings += order->total();
    }
    for (Order* order : orders) delete order;
    printf("takings %u\n", takings);
}
