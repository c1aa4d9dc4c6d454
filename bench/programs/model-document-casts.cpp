// Passes over a document tree find their nodes by dynamic_cast: to leaves, to inner classes and across to mixins.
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

class Node {
public:
    virtual ~Node() = default;
    Node* parent = nullptr;
    Node* next = nullptr;
};

// What a cross-reference can point at.
struct Numbered {
    virtual ~Numbered() = default;
    unsigned number = 0;
};
struct Styled {
    virtual ~Styled() = default;
    unsigned size = 10;
};

class Container : public Node {
public:
    ~Container() override {
        while (Node* child = first) {
            first = child->next;
            delete child;
        }
    }
    template <class Kind>
    Kind* append(Kind* child) {
        child->parent = this;
        (last_ ? last_->next : first) = child;
        last_ = child;
        return child;
    }
    Node* first = nullptr;

private:
    Node* last_ = nullptr;
};

struct Inline : Node {};
struct Text : Inline {
    explicit Text(unsigned words) : words(words) {}
    unsigned words;
};
struct Emphasis : Text, Styled {
    using Text::Text;
};
struct Hyperlink : Text {
    using Text::Text;
};
struct Code final : Text, Styled {
    using Text::Text;
};
struct LineBreak final : Inline {};
struct Reference : Inline {
    explicit Reference(const Node* target) : target(target) {}
    const Node* target;
};

struct Block : Container {};
struct Paragraph : Block {};
struct Heading : Paragraph, Styled {};
struct Quotation : Block, Styled {};
struct Section : Block, Numbered {};
struct Figure : Block, Numbered {};

class Author {
public:
    explicit Author(unsigned seed) : random_(seed) {}
    void writeSection(Section& section, int depth) {
        section.append(new Heading)->append(new Text(1 + random_.below(6)));
        for (int left = 4 + random_.below(5); left > 0; --left) {
            unsigned kind = random_.below(10);
            if (kind < 4 && depth > 0) writeSection(*remember(section.append(new Section)), depth - 1);
            else if (kind == 4) writeParagraph(*remember(section.append(new Figure)));
            else if (kind == 5) writeParagraph(*remember(section.append(new Quotation)));
            else writeParagraph(section);
        }
    }

private:
    template <class Kind>
    Kind* remember(Kind* node) {
        recent_ = node;
        return node;
    }
    void writeParagraph(Container& owner) {
        Paragraph* paragraph = owner.append(new Paragraph);
        for (int left = 2 + random_.below(8); left > 0; --left) paragraph->append(phrase());
    }
    Inline* phrase() {
        unsigned words = 1 + random_.below(20);
        switch (random_.below(10)) {
        case 0: return new Emphasis(words);
        case 1: return new Hyperlink(words);
        case 2: return new Code(words);
        case 3: return new LineBreak;
        case 4: return new Reference(recent_);
        default: return new Text(words);
        }
    }

    Random random_;
    const Node* recent_ = nullptr;
};

template <class Kind, class Action>
void forEach(Node& node, const Action& action) {
    if (auto* match = dynamic_cast<Kind*>(&node)) action(*match);
    if (auto* container = dynamic_cast<Container*>(&node))
        for (Node* child = container->first; child; child = child->next) forEach<Kind>(*child, action);
}

template <class Kind>
const Kind* enclosing(const Node& node) {
    for (const Node* outer = node.parent; outer; outer = outer->parent)
        if (auto* match = dynamic_cast<const Kind*>(outer)) return match;
    return nullptr;
}

unsigned widthOf(const Inline& node) {
    if (auto* code = dynamic_cast<const Code*>(&node)) return code->words * code->size;
    if (auto* link = dynamic_cast<const Hyperlink*>(&node)) return link->words * 6 + 4;
    if (auto* text = dynamic_cast<const Text*>(&node)) {
        const Styled* style = dynamic_cast<const Styled*>(text);
        if (!style) style = enclosing<Styled>(node);
        return text->words * (style ? style->size : 6);
    }
    return dynamic_cast<const LineBreak*>(&node) ? 0 : 3;
}

int main() {
    Section book;
    Author author(seed);
    for (int chapter = 0; chapter < 6; ++chapter) author.writeSection(*book.append(new Section), 2);

    unsigned long words = 0, width = 0, cited = 0, broken = 0;
    for (unsigned edition = 0; edition < 150; ++edition) {
        unsigned number = edition;
        forEach<Numbered>(book, [&](Numbered& item) { item.number = ++number; });
        forEach<Heading>(book, [&](Heading& heading) {
            heading.size = 12 + dynamic_cast<Section&>(*heading.parent).number % 4;
        });
        forEach<Text>(book, [&](const Text& text) {
            if (!enclosing<Figure>(text)) words += text.words;
        });
        forEach<Reference>(book, [&](const Reference& reference) {
            if (auto* target = dynamic_cast<const Numbered*>(reference.target)) cited += target->number;
            else ++broken;
        });
        forEach<Inline>(book, [&](const Inline& node) { width += widthOf(node); });
    }
    printf("words %lu\nwidth %lu\ncited %lu\nbroken %lu\n", words, width, cited, broken);
}
