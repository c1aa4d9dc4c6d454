// Particles pushed by a list of forces and joined by springs, with a templated two-component vector.
#include <math.h>
#include <stdio.h>

#include <memory>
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

template <class T>
struct Vector2 {
    T x = 0, y = 0;
    Vector2& operator+=(const Vector2& other) { x += other.x; y += other.y; return *this; }
    Vector2& operator-=(const Vector2& other) { x -= other.x; y -= other.y; return *this; }
    friend Vector2 operator-(Vector2 left, const Vector2& right) { return left -= right; }
    friend Vector2 operator*(const Vector2& vector, T factor) { return {vector.x * factor, vector.y * factor}; }
    T length() const { return sqrt(x * x + y * y); }
};
using Vector = Vector2<double>;

struct Particle {
    Vector position, velocity, force;
    double mass;
};

class Force {
public:
    virtual ~Force() = default;
    virtual void apply(std::vector<Particle>& particles) const = 0;
};

class Gravity : public Force {
public:
    void apply(std::vector<Particle>& particles) const override {
        for (Particle& particle : particles) particle.force += Vector{0, -9.8} * particle.mass;
    }
};

class Drag : public Force {
public:
    void apply(std::vector<Particle>& particles) const override {
        for (Particle& particle : particles) particle.force -= particle.velocity * (0.1 * particle.velocity.length());
    }
};

class Spring : public Force {
public:
    Spring(size_t first, size_t second) : first_(first), second_(second) {}
    void apply(std::vector<Particle>& particles) const override {
        Particle &first = particles[first_], &second = particles[second_];
        Vector apart = second.position - first.position;
        double length = apart.length() + 1e-9;
        Vector pull = apart * (40 * (length - 1) / length);
        first.force += pull;
        second.force -= pull;
    }

private:
    size_t first_, second_;
};

class World {
public:
    void step(double seconds) {
        for (const auto& force : forces) force->apply(particles);
        for (Particle& particle : particles) {
            particle.velocity += particle.force * (seconds / particle.mass);
            particle.position += particle.velocity * seconds;
            particle.force = {};
            if (particle.position.y < 0) particle.velocity.y = fabs(particle.velocity.y) * 0.9;
        }
    }
    std::vector<Particle> particles;
    std::vector<std::unique_ptr<Force>> forces;
};

int main() {
    Random random(seed);
    World world;
    world.forces.push_back(std::make_unique<Gravity>());
    world.forces.push_back(std::make_unique<Drag>());
    for (size_t i = 0; i < 400; ++i) {
        Vector position{random.below(100) / 10.0, 5 + random.below(100) / 10.0};
        world.particles.push_back({position, {}, {}, 1.0 + random.below(4)});
        if (i % 8) world.forces.push_back(std::make_unique<Spring>(i - 1, i));
    }
    for (int step = 0; step < 30000; ++step) world.step(0.001);
    Vector centre;
    for (const Particle& particle : world.particles) centre += particle.position * (1.0 / world.particles.size());
    printf("centre %.3f %.3f\n", centre.x, centre.y);
}
