// Virtual calls over a wide family: each sample of each track passes through a chain drawn from fifteen sound effects.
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

const int loudest = 32767;

int magnitude(int sample) { return sample < 0 ? -sample : sample; }
int clamp(int sample, int limit) { return sample > limit ? limit : sample < -limit ? -limit : sample; }

// Takes and gives 16-bit samples. Its one knob runs from 1 to 255.
class Effect {
public:
    explicit Effect(int knob) : knob_(knob) {}
    virtual ~Effect() = default;
    virtual int process(int sample) = 0;
    virtual int latency() const { return 0; }
    virtual void turn(int knob) { knob_ = knob; }

protected:
    int scaled(int sample) const { return sample * knob_ / 256; }
    int knob_;
};

struct Gain : Effect {
    using Effect::Effect;
    int process(int sample) override { return clamp(sample + scaled(sample), loudest); }
};
struct Inverter : Effect {
    using Effect::Effect;
    int process(int sample) override { return -sample; }
};
struct Clipper : Effect {
    using Effect::Effect;
    int process(int sample) override { return clamp(sample, 8000 + knob_ * 64); }
};
struct Rectifier : Effect {
    using Effect::Effect;
    int process(int sample) override { return 2 * magnitude(sample) - loudest; }
};
struct BitCrusher : Effect {
    using Effect::Effect;
    int process(int sample) override { return sample - sample % knob_; }
};

class LowPass : public Effect {
public:
    using Effect::Effect;
    int process(int sample) override { return level_ += scaled(sample - level_); }
    int latency() const override { return 1; }

private:
    int level_ = 0;
};
struct HighPass : LowPass {
    using LowPass::LowPass;
    int process(int sample) override { return clamp(sample - LowPass::process(sample), loudest); }
};

// Effects that follow the signal's loudness.
class Dynamics : public Effect {
public:
    using Effect::Effect;
    int process(int sample) final {
        envelope_ += (magnitude(sample) - envelope_) / 16;
        return clamp(sample * gainAt(envelope_) / 256, loudest);
    }

private:
    virtual int gainAt(int envelope) const = 0;
    int envelope_ = 0;
};
class Gate : public Dynamics {
    using Dynamics::Dynamics;
    int gainAt(int envelope) const override { return envelope > knob_ * 8 ? 256 : 32; }
};
class Compressor : public Dynamics {
    using Dynamics::Dynamics;
    int gainAt(int envelope) const override { return envelope > 8000 ? 256 * 8000 / envelope : 256; }
};
class Expander : public Dynamics {
    using Dynamics::Dynamics;
    int gainAt(int envelope) const override { return 128 + envelope / 64; }
};

// Effects that remember recent samples.
class DelayLine : public Effect {
public:
    using Effect::Effect;
    int latency() const override { return knob_; }

protected:
    int ago(int samples) const { return history_[(next_ - samples) % 256]; }
    int record(int sample) { return history_[next_++ % 256] = sample; }

private:
    int history_[256] = {};
    unsigned next_ = 0;
};
struct Echo : DelayLine {
    using DelayLine::DelayLine;
    int process(int sample) override { return record((2 * sample + ago(knob_)) / 3); }
};
struct Chorus : DelayLine {
    using DelayLine::DelayLine;
    int process(int sample) override {
        record(sample);
        return (sample + ago(knob_) + ago(1 + knob_ / 2)) / 3;
    }
    int latency() const override { return knob_ / 2; }
};

// Effects that are driven by a triangle wave.
class Modulator : public Effect {
public:
    using Effect::Effect;
    void turn(int knob) override {
        Effect::turn(knob);
        phase_ = 0;
    }

protected:
    int wave() {
        phase_ = (phase_ + knob_) % 65536;
        return magnitude(phase_ - 32768) / 128;
    }

private:
    int phase_ = 0;
};
struct Tremolo : Modulator {
    using Modulator::Modulator;
    int process(int sample) override { return sample * (256 + wave()) / 512; }
};
struct RingModulator : Modulator {
    using Modulator::Modulator;
    int process(int sample) override { return sample * (wave() - 128) / 128; }
};
struct Hum : Modulator {
    using Modulator::Modulator;
    int process(int sample) override { return clamp(sample + 8 * (wave() - 128), loudest); }
};

template <class Kind>
Effect* make(int knob) { return new Kind(knob); }

Effect* (*const catalogue[])(int) = {
    make<Gain>, make<Inverter>, make<Clipper>, make<Rectifier>, make<BitCrusher>,
    make<LowPass>, make<HighPass>, make<Gate>, make<Compressor>, make<Expander>, make<Echo>,
    make<Chorus>, make<Tremolo>, make<RingModulator>, make<Hum>,
};

class Track {
public:
    ~Track() {
        for (Effect* effect : chain_) delete effect;
    }
    void patch(Random& random) {
        pitch_ = 100 + random.below(900);
        for (Effect*& effect : chain_) {
            delete effect;
            auto create = catalogue[random.below(sizeof catalogue / sizeof *catalogue)];
            effect = create(1 + random.below(255));
        }
    }
    void automate(Random& random) {
        for (Effect* effect : chain_) effect->turn(1 + random.below(255));
    }
    int nextSample() {
        phase_ = (phase_ + pitch_) % 40000;
        int sample = phase_ - 20000;
        for (Effect* effect : chain_) sample = effect->process(sample);
        return sample;
    }
    int latency() const {
        int total = 0;
        for (const Effect* effect : chain_) total += effect->latency();
        return total;
    }

private:
    Effect* chain_[6] = {};
    int pitch_ = 0, phase_ = 0;
};

int main() {
    Random random(seed);
    Track tracks[12];
    unsigned digest = 0, latency = 0;
    for (int bar = 0; bar < 5000; ++bar) {
        for (Track& track : tracks) {
            if (bar % 50 == 0) track.patch(random);
            else track.automate(random);
            latency += track.latency();
        }
        for (int frame = 0; frame < 128; ++frame) {
            int mix = 0;
            for (Track& track : tracks) mix += track.nextSample();
            digest = digest * 31 + static_cast<unsigned>(mix);
        }
    }
    printf("latency %u\ndigest %u\n", latency, digest);
}
