namespace api { inline namespace v2 { void ping(int); void pong(); } void ping(int); }
void api::ping(int) {} // error
void api::pong() {}

struct Seed {};
struct Plant { explicit Plant(const Seed &) {} };
Seed seed;
const Plant &plant{seed}; // error
Plant &&moved{seed}; // error

struct Key {};
struct Lock { Lock(Key); Lock(int, int = 0); };
struct Door : Lock { using Lock::Lock; Door(const Key &); Door(int); };
Key key;
Door door(key); // error
Door own(1);

void quiet() noexcept(2) {} // error
void calm() noexcept(1) {}
void (*pointer)() noexcept(sizeof(int)); // error
