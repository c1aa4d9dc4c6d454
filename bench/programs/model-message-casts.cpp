// Handlers that pick their messages out with dynamic_cast, by pointer and by reference.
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

struct Message {
    virtual ~Message() {}
    unsigned serial = 1;
};
struct Input : Message { unsigned device = 2; };
struct Key : Input { unsigned code = 3; };
struct Pointer : Input { unsigned x = 4; };
struct Click : Pointer { unsigned button = 5; };
struct DoubleClick : Click {};
struct Timer : Message { unsigned period = 6; };
template <int N> struct Custom : Message { unsigned payload = N; };

template <class Wanted>
unsigned countIf(const Message* message) {
    const Wanted* wanted = dynamic_cast<const Wanted*>(message);
    return wanted ? wanted->serial : 0;
}

unsigned describe(Message& message) {
    if (dynamic_cast<Pointer*>(&message)) return dynamic_cast<Pointer&>(message).x;
    if (Key* key = dynamic_cast<Key*>(&message)) return key->code + key->device;
    if (Timer* timer = dynamic_cast<Timer*>(&message)) return ++timer->period;
    return countIf<Custom<7>>(&message);
}

Message* makeMessage(unsigned kind) {
    switch (kind) {
    case 0: return new Key;
    case 1: return new Pointer;
    case 2: return new Click;
    case 3: return new DoubleClick;
    case 4: return new Timer;
    case 5: return new Custom<7>;
    default: return new Custom<8>;
    }
}

int main() {
    Random random(seed);
    Message* messages[700];
    for (Message*& message : messages) message = makeMessage(random.below(7));
    unsigned clicks = 0, described = 0;
    for (int round = 0; round < 2500; ++round) {
        messages[random.below(700)]->serial = random.below(50);
        for (Message* message : messages) {
            clicks += countIf<Click>(message) + countIf<Input>(message);
            described = described * 3 + describe(*message);
        }
    }
    for (Message* message : messages) delete message;
    printf("clicks %u\ndescribed %u\n", clicks, described);
}
