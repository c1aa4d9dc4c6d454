// A mixing desk: gain, clipping, a short filter and conversion, over buffers that a class holds.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <vector>

// Volatile, so that the inputs are unknown until run time.
volatile int length = 4000;

class Desk {
public:
    explicit Desk(size_t size) : mixed_(size), filtered_(size), output_(size) {}
    void add(const std::vector<float>& track) {
        for (size_t i = 0; i < mixed_.size(); ++i) mixed_[i] = mixed_[i] * decay_ + track[i] * gain_;
    }
    void clip() {
        for (float& sample : mixed_) {
            if (sample > 1.0f) sample = 1.0f;
            else if (sample < -1.0f) sample = -1.0f;
        }
    }
    void filter() {
        for (size_t i = 2; i < mixed_.size(); ++i)
            filtered_[i] = 0.5f * mixed_[i] + 0.3f * mixed_[i - 1] + 0.2f * std::fabs(mixed_[i - 2]);
    }
    unsigned render() {
        std::transform(filtered_.begin(), filtered_.end(), output_.begin(),
                       [](float sample) { return static_cast<int16_t>(sample * 32000); });
        unsigned checksum = 0;
        for (int16_t sample : output_) checksum ^= sample * 31;
        return checksum;
    }

private:
    std::vector<float> mixed_, filtered_;
    std::vector<int16_t> output_;
    float gain_ = 0.4f, decay_ = 0.7f;
};

int main() {
    std::vector<float> track(length);
    Desk desk(track.size());
    unsigned checksum = 0;
    for (int round = 0; round < 15000; ++round) {
        int size = track.size();
        for (int i = 0; i < size; ++i) track[i] = ((i * 5 + round) & 255) / 128.0f - 1;
        desk.add(track);
        desk.clip();
        desk.filter();
        checksum = checksum * 3 + desk.render();
    }
    printf("checksum %u\n", checksum);
}
