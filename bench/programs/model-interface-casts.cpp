// Entities are asked by cross-cast which interfaces they implement, and then called through them.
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

struct Entity {
    virtual ~Entity() {}
    unsigned id = 1;
};
struct Drawable { virtual unsigned layer() const = 0; };
struct Movable { virtual unsigned advance(unsigned ticks) = 0; };
struct Breakable { virtual bool hit() = 0; };

struct Scenery : virtual Entity, Drawable {
    unsigned layer() const override { return id & 3; }
};
struct Mover : virtual Entity, Movable {
    unsigned advance(unsigned ticks) override { return distance += ticks; }
    unsigned distance = 0;
};
struct Crate : Scenery, Breakable {
    bool hit() override { return ++dents % 3 == 0; }
    unsigned dents = 0;
};
struct Cart : Crate, Mover {};
struct Cloud : Mover, Scenery {
    unsigned layer() const override { return 9; }
};

Entity* makeEntity(unsigned kind) {
    switch (kind) {
    case 0: return new Scenery;
    case 1: return new Mover;
    case 2: return new Crate;
    case 3: return new Cart;
    default: return new Cloud;
    }
}

int main() {
    Random random(seed);
    Entity* entities[600];
    for (Entity*& entity : entities) entity = makeEntity(random.below(5));
    unsigned layers = 0, travelled = 0, broken = 0;
    for (unsigned round = 0; round < 2000; ++round) {
        entities[random.below(600)]->id = round;
        for (Entity* entity : entities) {
            if (auto* drawable = dynamic_cast<Drawable*>(entity)) layers += drawable->layer();
            if (auto* movable = dynamic_cast<Movable*>(entity)) travelled += movable->advance(round & 7);
            if (auto* breakable = dynamic_cast<Breakable*>(entity)) broken += breakable->hit();
        }
    }
    for (Entity* entity : entities) delete entity;
    printf("layers %u\ntravelled %u\nbroken %u\n", layers, travelled, broken);
}
