// A round trip through a pipeline of codecs: LZ77 with hash chains, then Huffman coding over bit streams.
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>
#include <utility>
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

using Bytes = std::vector<std::uint8_t>;

// Pads and writes the last byte when it goes out of scope.
class BitWriter {
public:
    explicit BitWriter(Bytes& out) : out_(out) {}
    ~BitWriter() { write(0, (8 - count_) % 8); }
    void write(std::uint32_t bits, int width) {
        pending_ = pending_ << width | bits;
        for (count_ += width; count_ >= 8; count_ -= 8)
            out_.push_back(static_cast<std::uint8_t>(pending_ >> (count_ - 8)));
    }

private:
    Bytes& out_;
    std::uint64_t pending_ = 0;
    int count_ = 0;
};

class BitReader {
public:
    explicit BitReader(const Bytes& in) : in_(in) {}
    bool bit() {
        std::size_t at = position_++;
        return in_[at / 8] >> (7 - at % 8) & 1;
    }
    std::uint32_t read(int width) {
        std::uint32_t bits = 0;
        while (width-- > 0) bits = bits << 1 | bit();
        return bits;
    }

private:
    const Bytes& in_;
    std::size_t position_ = 0;
};

class Codec {
public:
    virtual ~Codec() = default;
    virtual Bytes encode(const Bytes& in) const = 0;
    virtual Bytes decode(const Bytes& in) const = 0;
};

// For seven-bit text: a byte with the top bit set holds a match's length, and the next two its distance.
class Lz77 : public Codec {
public:
    Bytes encode(const Bytes& in) const override {
        const int size = static_cast<int>(in.size());
        std::vector<int> latest(buckets, -1), earlier(size, -1);
        Bytes out;
        for (int at = 0; at < size;) {
            int best = 0, distance = 0, limit = std::min(127, size - at);
            int from = limit >= shortest ? latest[hash(&in[at])] : -1;
            for (int tries = 0; tries < 16 && from >= 0 && at - from < window; ++tries, from = earlier[from]) {
                int length = 0;
                while (length < limit && in[from + length] == in[at + length]) ++length;
                if (length > best) best = length, distance = at - from;
            }
            if (best >= shortest) {
                for (int byte : {128 + best, distance / 256, distance % 256})
                    out.push_back(static_cast<std::uint8_t>(byte));
            } else {
                out.push_back(in[at]);
                best = 1;
            }
            for (; best > 0; --best, ++at)
                if (at + shortest <= size) earlier[at] = std::exchange(latest[hash(&in[at])], at);
        }
        return out;
    }
    Bytes decode(const Bytes& in) const override {
        Bytes out;
        for (auto next = in.begin(); next != in.end(); ++next) {
            if (*next < 128) {
                out.push_back(*next);
                continue;
            }
            std::size_t distance = next[1] * 256 + next[2];
            for (int left = *next - 128; left > 0; --left) out.push_back(out[out.size() - distance]);
            next += 2;
        }
        return out;
    }

private:
    static constexpr int shortest = 4, window = 1 << 15, buckets = 1 << 13;
    static unsigned hash(const std::uint8_t* p) { return (((p[0] * 33u + p[1]) * 33 + p[2]) * 33 + p[3]) % buckets; }
};

// The stream starts with the count of each byte, from which the decoder grows the same tree.
class Huffman : public Codec {
public:
    Bytes encode(const Bytes& in) const override {
        Counts counts{};
        for (std::uint8_t byte : in) ++counts[byte];
        std::array<Code, 256> codes{};
        assign(*grow(counts), Code{0, 0}, codes);
        Bytes out;
        {
            BitWriter writer(out);
            for (std::uint32_t count : counts) writer.write(count, 24);
            for (std::uint8_t byte : in) writer.write(codes[byte].bits, codes[byte].width);
        }
        return out;
    }
    Bytes decode(const Bytes& in) const override {
        BitReader reader(in);
        Counts counts;
        for (std::uint32_t& count : counts) count = reader.read(24);
        const Tree root = grow(counts);
        Bytes out(root->weight);
        for (std::uint8_t& byte : out) {
            const Node* node = root.get();
            while (node->zero) node = reader.bit() ? node->one.get() : node->zero.get();
            byte = static_cast<std::uint8_t>(node->symbol);
        }
        return out;
    }

private:
    struct Node;
    using Tree = std::unique_ptr<Node>;
    using Counts = std::array<std::uint32_t, 256>;
    struct Node {
        std::uint32_t weight;
        int symbol;
        Tree zero, one;
        bool operator>(const Node& other) const {
            return weight != other.weight ? weight > other.weight : symbol > other.symbol;
        }
    };
    struct Code {
        std::uint32_t bits;
        int width;
        Code operator+(bool bit) const { return {bits << 1 | bit, width + 1}; }
    };

    static Tree grow(const Counts& counts) {
        auto heavier = [](const Tree& a, const Tree& b) { return *a > *b; };
        std::vector<Tree> forest;
        for (int symbol = 0; symbol < 256; ++symbol)
            if (counts[symbol] > 0) forest.emplace_back(new Node{counts[symbol], symbol, nullptr, nullptr});
        std::sort(forest.begin(), forest.end(), heavier);
        while (forest.size() > 1) {
            Tree &zero = forest.back(), &one = forest[forest.size() - 2];
            Tree joined(new Node{zero->weight + one->weight, zero->symbol, std::move(zero), std::move(one)});
            forest.resize(forest.size() - 2);
            auto place = std::lower_bound(forest.begin(), forest.end(), joined, heavier);
            forest.insert(place, std::move(joined));
        }
        return std::move(forest.front());
    }
    static void assign(const Node& node, Code code, std::array<Code, 256>& codes) {
        if (!node.zero) {
            codes[node.symbol] = code;
            return;
        }
        assign(*node.zero, code + false, codes);
        assign(*node.one, code + true, codes);
    }
};

Bytes compose(std::size_t size, Random& random) {
    std::vector<std::string> words(600);
    for (std::string& word : words)
        for (int left = 2 + random.below(8); left > 0; --left) word += "etaoinshrdlucmfwypvb"[random.below(20)];
    std::string text;
    while (text.size() < size) {
        text += words[random.below(1 + random.below(600))];
        text += random.below(12) == 0 ? ".\n" : " ";
    }
    return Bytes(text.begin(), text.end());
}

int main() {
    Random random(seed);
    std::vector<std::unique_ptr<Codec>> pipeline;
    pipeline.push_back(std::make_unique<Lz77>());
    pipeline.push_back(std::make_unique<Huffman>());
    std::size_t packed = 0;
    unsigned digest = 0, intact = 0;
    for (int file = 0; file < 20; ++file) {
        const Bytes original = compose(150000, random);
        Bytes data = original;
        for (const auto& codec : pipeline) data = codec->encode(data);
        packed += data.size();
        for (std::uint8_t byte : data) digest = digest * 31 + byte;
        for (auto codec = pipeline.rbegin(); codec != pipeline.rend(); ++codec) data = (*codec)->decode(data);
        intact += data == original;
    }
    std::printf("intact %u\npacked %zu\ndigest %u\n", intact, packed, digest);
}
