// Calls virtual functions by hand through the vptr, and watches it change during construction.
#include <cstdio>
#include <cstring>

typedef void (*Slot)(void *);
static void *vptr_of(const void *object) { void *p; memcpy(&p, object, sizeof p); return p; }
static void *seen[3];

class ZooAnimal {
public:
    ZooAnimal() : loc(1) { seen[0] = vptr_of(this); rotate(); }
    virtual void rotate() { printf("ZooAnimal::rotate %d\n", loc); }
    virtual void feed() { printf("ZooAnimal::feed\n"); }
    virtual ~ZooAnimal() { leave(); }
    void leave() { feed(); }
protected:
    int loc;
};

class Bear : public ZooAnimal {
public:
    Bear() : dances_known(waltz) { seen[1] = vptr_of(this); rotate(); }
    ~Bear() { leave(); }
    void rotate() { printf("Bear::rotate %d\n", dances_known); }
    virtual void dance(int steps = 2) { printf("Bear::dance %d\n", steps); }
protected:
    enum Dances { none, waltz = 5, tango } dances_known;
};

class Panda : public Bear {
    void feed() { printf("Panda::feed\n"); }
public:
    Panda() { seen[2] = vptr_of(this); dances_known = Dances(dances_known + 1); }
    void dance(int steps = 9) { printf("Panda::dance %d\n", steps); }
};

void by_value(ZooAnimal a) { a.rotate(); }

int main() {
    Panda panda;
    Bear *pb = &panda;
    ZooAnimal &rz = *pb;
    Slot *table = *reinterpret_cast<Slot **>(&panda);
    for (int i = 0; i < 2; ++i) table[i](&panda);
    printf("%d %d %d\n", seen[0] != seen[1], seen[1] != seen[2], seen[2] == (void *)table);
    pb->dance();
    panda.dance();
    pb->Bear::dance();
    rz.feed();
    by_value(panda);
    ZooAnimal za = panda;
    printf("%d\n", vptr_of(&za) == seen[0]);
}
