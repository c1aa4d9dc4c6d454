// Filters over the bytes of a grey picture: brightness, blending, a threshold, a blur and a difference.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <vector>

// Volatile, so that the inputs are unknown until run time.
volatile int side = 300;

struct Picture {
    Picture(int width, int height) : width(width), height(height), pixels(width * height) {}
    uint8_t& at(int x, int y) { return pixels[y * width + x]; }
    uint8_t at(int x, int y) const { return pixels[y * width + x]; }
    int width, height;
    std::vector<uint8_t> pixels;
};

void brighten(Picture& picture, int amount) {
    for (uint8_t& pixel : picture.pixels) pixel = std::min(255, pixel + amount);
}

void blend(std::vector<uint8_t>& to, const std::vector<uint8_t>& from, int share) {
    for (size_t i = 0; i < to.size(); ++i) to[i] = (to[i] * (256 - share) + from[i] * share) >> 8;
}

void threshold(Picture& to, const Picture& from, uint8_t level) {
    for (size_t i = 0; i < from.pixels.size(); ++i) to.pixels[i] = from.pixels[i] > level ? 255 : 0;
}

void blur(Picture& to, const Picture& from) {
    for (int y = 0; y < from.height; ++y)
        for (int x = 1; x + 1 < from.width; ++x)
            to.at(x, y) = (from.at(x - 1, y) + 2 * from.at(x, y) + from.at(x + 1, y)) / 4;
}

long difference(const Picture& first, const Picture& second) {
    long total = 0;
    for (size_t i = 0; i < first.pixels.size(); ++i) total += std::abs(first.pixels[i] - second.pixels[i]);
    return total;
}

int main() {
    Picture photo(side, side), soft(side, side), mask(side, side);
    unsigned state = 7;
    for (uint8_t& pixel : photo.pixels) pixel = (state = state * 1664525 + 1013904223) >> 24;
    long total = 0;
    for (int round = 0; round < 800; ++round) {
        blur(soft, photo);
        brighten(soft, round % 9);
        threshold(mask, soft, 100 + round % 60);
        blend(photo.pixels, mask.pixels, round % 32);
        total += difference(photo, soft);
    }
    printf("difference %ld\n", total);
}
