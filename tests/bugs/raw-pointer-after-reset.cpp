#include <memory>
struct Sensor { int read() const { return value; } int value = 1; };
int main() {
    auto owner = std::make_unique<Sensor>();
    Sensor* sensor = owner.get();
    owner.reset(); // cause
    return sensor->read(); // bug
}
