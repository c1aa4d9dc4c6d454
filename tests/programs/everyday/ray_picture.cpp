// A sphere and a floor, traced into characters.
#include <math.h>
#include <stdio.h>

struct Vec {
    double x, y, z;
    Vec(double x_ = 0, double y_ = 0, double z_ = 0) { x = x_; y = y_; z = z_; }
    Vec operator+(const Vec &b) const { return Vec(x + b.x, y + b.y, z + b.z); }
    Vec operator-(const Vec &b) const { return *this + b * -1; }
    Vec operator*(double k) const { return Vec(x * k, y * k, z * k); }
    double operator%(const Vec &b) const { return x * b.x + y * b.y + z * b.z; }
    Vec &unit() { return *this = *this * (1 / sqrt(*this % *this)); }
};
struct Ray { Vec from, along; Vec at(double t) const { return from + along * t; } };
struct Shade { float light, mirror; };

struct Shape {
    static Shape *all;
    Shape *const next;
    Shape() : next(all) { all = this; }
    virtual double hit(Ray) const = 0;
    virtual Vec normal(const Vec &) const { return Vec(0, 1); }
    virtual Shade shade(Vec) const { Shade s = { .9f, .3f }; return s; }
};
Shape *Shape::all = NULL;

struct Sphere : Shape {
    Vec centre; double radius;
    Sphere(Vec c, double r) : centre(c), radius(r) {}
    double hit(Ray r) const {
        Vec o = centre - r.from;
        double b = o % r.along, d = b * b - o % o + radius * radius;
        return d < 0 ? HUGE_VAL : b - sqrt(d);
    }
    Vec normal(const Vec &p) const { return (p - centre).unit(); }
} spheres[] = { Sphere(Vec(-.7, 1, 4), 1), Sphere(Vec(1.1, .5, 3.3), .5) };

static struct Floor : Shape {
    double hit(Ray r) const { return -r.from.y / r.along.y; }
    Shade shade(Vec p) const { return Shade{ (int(floor(p.x)) ^ int(floor(p.z))) & 1 ? .7f : .2f, 0 }; }
} ground;

double trace(const Ray &ray, int depth = 0) {
    static const Vec sun = Vec(-1, 2, -1.5).unit();
    const Shape *best = 0;
    double nearest = INFINITY, t;
    for (const Shape *s = Shape::all; s; s = s->next)
        if (isfinite(t = s->hit(ray)) && t > 1e-6 && t < nearest) nearest = t, best = s;
    if (!best || depth > 2) return 0;
    Vec p = ray.at(nearest), n = best->normal(p);
    Shade s = best->shade(p);
    Ray bounced = { p, ray.along - n * (2 * (n % ray.along)) };
    return fmin(.99, s.light * fmax(0., n % sun) + s.mirror * trace(bounced, depth + 1));
}

int main() {
    for (int row = 0; row < 16; row++, puts("|"))
        for (int col = 0; col < 56; col++) {
            Ray ray = { Vec(0, 1), Vec((col - 27.5) / 50, (6.5 - row) / 22, 1).unit() };
            putchar(" .:-=+*#%@"[unsigned(trace(ray) * 10)]);
        }
}
