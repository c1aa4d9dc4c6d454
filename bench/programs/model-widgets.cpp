// Virtual calls in a widget tree with multiple and virtual inheritance: diamonds, mixins and a shared base's fields.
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

struct Canvas {
    void fill(int x, int y, int width, int height, unsigned colour) {
        digest = digest * 31 + static_cast<unsigned>(x + 3 * y + width * height) + colour;
    }
    unsigned digest = 0;
};

class Widget {
public:
    virtual ~Widget() = default;
    virtual int preferredWidth() const = 0;
    virtual int preferredHeight() const { return 12; }
    virtual void place(int x, int y) {
        x_ = x;
        y_ = y;
        width_ = preferredWidth();
        height_ = preferredHeight();
    }
    virtual void paint(Canvas& canvas) const = 0;

protected:
    int x_ = 0, y_ = 0, width_ = 0, height_ = 0;
};

class Captioned : public virtual Widget {
public:
    explicit Captioned(int letters) : letters_(letters) {}
    int preferredWidth() const override { return 7 * letters_; }
    void paint(Canvas& canvas) const override { canvas.fill(x_ + 2, y_ + 2, 7 * letters_, 8, ink()); }

protected:
    virtual unsigned ink() const { return 0x202020; }
    int letters_;
};

class Framed : public virtual Widget {
public:
    int preferredHeight() const override { return 12 + 2 * border(); }
    void paint(Canvas& canvas) const override { canvas.fill(x_, y_, width_, height_, 0x808080 + border()); }

protected:
    virtual int border() const { return 1; }
};

class Clickable : public virtual Widget {
public:
    virtual bool contains(int x, int y) const { return x >= x_ && x < x_ + width_ && y >= y_ && y < y_ + height_; }
    virtual void click(int x) = 0;
};

class Animated {
public:
    virtual ~Animated() = default;
    virtual void tick(int elapsed) = 0;
};

class Button : public Captioned, public Framed, public Clickable {
public:
    using Captioned::Captioned;
    void paint(Canvas& canvas) const override {
        Framed::paint(canvas);
        Captioned::paint(canvas);
    }
    void click(int) override { pressed_ = !pressed_; }

private:
    int border() const override { return pressed_ ? 3 : 2; }
    bool pressed_ = false;
};

class Link : public Captioned, public Clickable {
public:
    using Captioned::Captioned;
    void click(int) override { visited_ = true; }

private:
    unsigned ink() const override { return visited_ ? 0x800080 : 0x0000ff; }
    bool visited_ = false;
};

class ProgressBar : public Framed, public Animated {
public:
    int preferredWidth() const override { return 100; }
    void tick(int elapsed) override { done_ = (done_ + elapsed) % 100; }
    void paint(Canvas& canvas) const override {
        Framed::paint(canvas);
        canvas.fill(x_, y_, done_, height_, 0x00c000);
    }

protected:
    int done_ = 0;
};

class SeekBar : public ProgressBar, public Clickable {
public:
    void click(int x) override { done_ = x - x_; }
};

class TextField : public Animated, public Button {
public:
    using Button::Button;
    int preferredWidth() const override { return 20 + Captioned::preferredWidth(); }
    void tick(int elapsed) override { blink_ += elapsed; }
    void click(int x) override { letters_ = 1 + (x - x_) % 16; }

private:
    unsigned ink() const override { return blink_ & 32 ? 0 : 0x404040; }
    unsigned blink_ = 0;
};

template <class T>
class List {
public:
    void add(T* item) { items_[count_++] = item; }
    T* const* begin() const { return items_; }
    T* const* end() const { return items_ + count_; }

private:
    T* items_[256];
    int count_ = 0;
};

class Row : public Framed {
public:
    ~Row() override {
        for (Widget* child : children_) delete child;
    }
    void add(Widget* child) { children_.add(child); }
    int preferredWidth() const override {
        int width = 2 * border();
        for (const Widget* child : children_) width += child->preferredWidth();
        return width;
    }
    void place(int x, int y) override {
        Widget::place(x, y);
        for (Widget* child : children_) {
            child->place(x + border(), y + border());
            x += child->preferredWidth();
        }
    }
    void paint(Canvas& canvas) const override {
        Framed::paint(canvas);
        for (const Widget* child : children_) child->paint(canvas);
    }

private:
    List<Widget> children_;
};

struct Window {
    Widget* create(unsigned kind, int letters) {
        switch (kind) {
        case 0: return clickable(new Button(letters));
        case 1: return clickable(new Link(letters));
        case 2: return animated(new ProgressBar);
        case 3: return animated(clickable(new SeekBar));
        case 4: return animated(clickable(new TextField(letters)));
        default: return new Captioned(letters);
        }
    }
    template <class T>
    T* clickable(T* widget) { return targets.add(widget), widget; }
    template <class T>
    T* animated(T* widget) { return animations.add(widget), widget; }

    Row rows[24];
    List<Clickable> targets;
    List<Animated> animations;
};

int main() {
    Random random(seed);
    Window window;
    for (Row& row : window.rows)
        for (int count = 0; count < 10; ++count) {
            unsigned kind = random.below(7);
            row.add(window.create(kind, 3 + random.below(12)));
        }
    Canvas canvas;
    unsigned clicks = 0;
    for (int frame = 0; frame < 28000; ++frame) {
        int top = 0;
        for (Row& row : window.rows) row.place(0, top += 20);
        int x = random.below(700), y = random.below(500), elapsed = 1 + random.below(16);
        for (Clickable* target : window.targets)
            if (target->contains(x, y)) {
                target->click(x);
                ++clicks;
            }
        for (Animated* animation : window.animations) animation->tick(elapsed);
        for (const Widget& row : window.rows) row.paint(canvas);
    }
    printf("clicks %u\ncanvas %u\n", clicks, canvas.digest);
}
