// The sources of random bits [rand.eng, rand.device, rand.util.seedseq].
#pragma once

#include <glassc/random_text.h>
#include <string>
#include <vector>

namespace std {

class random_device {
public:
    using result_type = unsigned;

    random_device() : random_device("default") {}
    explicit random_device(const string& source) { _M_init(source); }
    random_device(const random_device&) = delete;
    void operator=(const random_device&) = delete;
    ~random_device() { _M_fini(); }

    static constexpr unsigned min() { return 0; }
    static constexpr unsigned max() { return ~0u; }
    double entropy() const noexcept { return _M_getentropy(); }
    unsigned operator()() { return _M_getval(); }

private:
    void _M_init(const string& source);
    void _M_fini();
    double _M_getentropy() const noexcept;
    unsigned _M_getval();

    void* state_[625]; // Only libstdc++.so looks into it.
};

namespace __glassc {

template <class Sequence>
using if_seed_sequence = decltype(declval<Sequence&>().generate((uint32_t*)nullptr, (uint32_t*)nullptr));

constexpr unsigned long low_bits(size_t count) { return count >= 64 ? ~0ul : (1ul << count) - 1; }

// Fills `words` from a seed sequence, which gives 32 bits at a time.
template <size_t Bits, class Sequence, class Word, size_t Count>
void seed_words(Sequence& sequence, Word (&words)[Count]) {
    constexpr size_t halves = (Bits + 31) / 32;
    uint32_t drawn[Count * halves];
    sequence.generate(drawn, drawn + Count * halves);
    for (size_t index = 0; index < Count; ++index)
        words[index] =
            (drawn[index * halves] | (unsigned long)drawn[index * halves + halves - 1] << 32) & low_bits(Bits);
}

} // namespace __glassc

// What every engine has in the same words.
#define GLASSC_ENGINE(name) \
    name() { seed(); } \
    explicit name(result_type value) { seed(value); } \
    template <class Sequence, class = __glassc::if_seed_sequence<Sequence>> explicit name(Sequence& sequence) { \
        seed(sequence); \
    } \
    void discard(unsigned long long count) { \
        while (count-- > 0) (*this)(); \
    } \
    friend bool operator!=(const name& left, const name& right) { return !(left == right); }

class seed_seq {
public:
    using result_type = uint32_t;

    seed_seq() noexcept = default;
    template <class Integer> seed_seq(initializer_list<Integer> values) : values_(values.begin(), values.end()) {}
    template <class Input> seed_seq(Input first, Input last) : values_(first, last) {}
    seed_seq(const seed_seq&) = delete;

    size_t size() const noexcept { return values_.size(); }
    template <class Output> void param(Output to) const { std::copy(values_.begin(), values_.end(), to); }

    // The letters are those of [rand.util.seedseq].
    template <class Iterator> void generate(Iterator out, Iterator end) {
        size_t n = end - out, s = values_.size();
        if (n == 0) return;
        size_t t = n >= 623 ? 11 : n >= 68 ? 7 : n >= 39 ? 5 : n >= 7 ? 3 : (n - 1) / 2;
        size_t p = (n - t) / 2, q = p + t, m = std::max(s + 1, n);
        auto at = [&](size_t index) -> auto& { return out[index % n]; };
        auto mix = [](uint32_t x) { return x ^ x >> 27; };

        std::fill(out, end, 0x8b8b8b8bu);
        for (size_t k = 0; k < m; ++k) {
            uint32_t r1 = 1664525u * mix(at(k) ^ at(k + p) ^ at(k + n - 1));
            uint32_t r2 = r1 + (k == 0 ? s : k % n + (k <= s ? values_[k - 1] : 0));
            at(k + p) = uint32_t(at(k + p) + r1);
            at(k + q) = uint32_t(at(k + q) + r2);
            at(k) = r2;
        }
        for (size_t k = m; k < m + n; ++k) {
            uint32_t r3 = 1566083941u * mix(at(k) + at(k + p) + at(k + n - 1));
            uint32_t r4 = r3 - k % n;
            at(k + p) ^= r3;
            at(k + q) ^= r4;
            at(k) = r4;
        }
    }

private:
    vector<uint32_t> values_;
};

template <class Word, Word Multiplier, Word Increment, Word Modulus> class linear_congruential_engine {
public:
    using result_type = Word;
    static constexpr Word multiplier = Multiplier, increment = Increment, modulus = Modulus, default_seed = 1;

    GLASSC_ENGINE(linear_congruential_engine)

    void seed(Word value = default_seed) {
        state_ = reduced(Increment) == 0 && reduced(value) == 0 ? 1 : reduced(value);
    }

    template <class Sequence, class = __glassc::if_seed_sequence<Sequence>> void seed(Sequence& sequence) {
        constexpr bool is_wide = max() > ~0u;
        uint32_t drawn[5] = {};
        sequence.generate(drawn, drawn + 4 + is_wide);
        seed(reduced(drawn[3] | (unsigned long)drawn[4] << 32));
    }

    static constexpr Word min() { return Increment == 0; }
    static constexpr Word max() { return Modulus - 1; }
    Word operator()() { return state_ = reduced(product(Multiplier) * state_ + Increment); }
    bool operator==(const linear_congruential_engine& other) const { return state_ == other.state_; }

    template <class Char, class Traits>
    friend basic_ostream<Char, Traits>& operator<<(basic_ostream<Char, Traits>& out,
                                                   const linear_congruential_engine& engine) {
        __glassc::exact_format<Word, Char, Traits> format(out);
        return out << engine.state_;
    }
    template <class Char, class Traits>
    friend basic_istream<Char, Traits>& operator>>(basic_istream<Char, Traits>& in,
                                                   linear_congruential_engine& engine) {
        __glassc::exact_format<Word, Char, Traits> format(in);
        return in >> engine.state_;
    }

private:
    using product = conditional_t<(Modulus > ~0u), unsigned __int128, unsigned long>;

    // A modulus of zero stands for two to the width of the word.
    static Word reduced(product value) {
        if constexpr (Modulus == 0) return value;
        else return value % Modulus;
    }

    Word state_;
};

template <class Word, size_t Bits, size_t Count, size_t Shift, size_t MaskBits, Word XorMask, size_t U, Word D,
          size_t S, Word B, size_t T, Word C, size_t L, Word Multiplier>
class mersenne_twister_engine {
public:
    using result_type = Word;
    static constexpr size_t word_size = Bits, state_size = Count, shift_size = Shift, mask_bits = MaskBits;
    static constexpr size_t tempering_u = U, tempering_s = S, tempering_t = T, tempering_l = L;
    static constexpr Word tempering_d = D, tempering_b = B, tempering_c = C;
    static constexpr Word xor_mask = XorMask, initialization_multiplier = Multiplier, default_seed = 5489;

    GLASSC_ENGINE(mersenne_twister_engine)

    void seed(Word value = default_seed) {
        state_[0] = value & max();
        for (next_ = 1; next_ < Count; ++next_)
            state_[next_] = (Multiplier * (state_[next_ - 1] ^ state_[next_ - 1] >> (Bits - 2)) + next_) & max();
    }

    template <class Sequence, class = __glassc::if_seed_sequence<Sequence>> void seed(Sequence& sequence) {
        __glassc::seed_words<Bits>(sequence, state_);
        Word any_bits = state_[0] & ~lower_mask;
        for (next_ = 1; next_ < Count; ++next_) any_bits |= state_[next_];
        if (!any_bits) state_[0] = Word(1) << (Bits - 1);
    }

    static constexpr Word min() { return 0; }
    static constexpr Word max() { return __glassc::low_bits(Bits); }

    Word operator()() {
        if (next_ == Count) twist();
        Word value = state_[next_++];
        value ^= value >> U & D;
        value ^= value << S & B;
        value ^= value << T & C;
        return value ^ value >> L;
    }

    bool operator==(const mersenne_twister_engine& other) const {
        return next_ == other.next_ && std::equal(state_, state_ + Count, other.state_);
    }

    template <class Char, class Traits>
    friend basic_ostream<Char, Traits>& operator<<(basic_ostream<Char, Traits>& out,
                                                   const mersenne_twister_engine& engine) {
        __glassc::exact_format<Word, Char, Traits> format(out);
        for (Word word : engine.state_) out << word << out.fill();
        return out << engine.next_;
    }

    template <class Char, class Traits>
    friend basic_istream<Char, Traits>& operator>>(basic_istream<Char, Traits>& in, mersenne_twister_engine& engine) {
        __glassc::exact_format<Word, Char, Traits> format(in);
        for (Word& word : engine.state_) in >> word;
        return in >> engine.next_;
    }

private:
    static constexpr Word lower_mask = __glassc::low_bits(MaskBits);

    void twist() {
        for (size_t index = 0; index < Count; ++index) {
            Word joined = (state_[index] & ~lower_mask) | (state_[index + 1 < Count ? index + 1 : 0] & lower_mask);
            size_t ahead = index + Shift < Count ? index + Shift : index + Shift - Count;
            state_[index] = state_[ahead] ^ joined >> 1 ^ (-(joined & 1) & XorMask);
        }
        next_ = 0;
    }

    Word state_[Count];
    size_t next_;
};

#undef GLASSC_ENGINE

using minstd_rand0 = linear_congruential_engine<uint_fast32_t, 16807, 0, 2147483647>;
using minstd_rand = linear_congruential_engine<uint_fast32_t, 48271, 0, 2147483647>;
using mt19937 = mersenne_twister_engine<uint_fast32_t, 32, 624, 397, 31, 0x9908b0df, 11, 0xffffffff, 7, 0x9d2c5680, 15,
                                        0xefc60000, 18, 1812433253>;
using mt19937_64 = mersenne_twister_engine<uint_fast64_t, 64, 312, 156, 31, 0xb5026f5aa96619e9, 29, 0x5555555555555555,
                                           17, 0x71d67fffeda60000, 37, 0xfff7eee000000000, 43, 6364136223846793005>;
using default_random_engine = minstd_rand0;

} // namespace std
