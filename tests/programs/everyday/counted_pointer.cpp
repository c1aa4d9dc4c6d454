// An intrusive handle with copy on write, from before there was shared_ptr.
#include <stdio.h>

class Counted {
    mutable unsigned refs;
    friend class Handle;
protected:
    Counted() : refs(0) {}
    Counted(const Counted&) : refs(0) {}
    virtual ~Counted() {}
};

class Page : public Counted {
    ~Page() { printf("page %d freed\n", words); }
public:
    int words;
    Page(int w) : words(w) {}
    virtual Page* clone() const { return new Page(*this); }
};

class Handle {
    Page* p;
    void grab() const { if (p) ++p->refs; }
    void drop() { if (p && --p->refs == 0) delete static_cast<Counted*>(p); }
    typedef Page* Handle::*SafeBool;
    struct Trace {
        Page* p;
        Trace(Page* q) : p(q) { printf("["); }
        ~Trace() { printf("]\n"); }
        Page* operator->() { return p; }
    };
public:
    Handle(Page* q = 0) : p(q) { grab(); }
    Handle(const Handle& h) : p(h.p) { grab(); }
    ~Handle() { drop(); }
    Handle& operator=(const Handle& h) { h.grab(); drop(); p = h.p; return *this; }
    const Page& operator*() const { return *p; }
    Trace operator->() { if (p->refs > 1) *this = p->clone(); return p; }
    operator SafeBool() const { return p ? &Handle::p : 0; }
    unsigned shared() const { return p ? p->refs : 0u; }
};

int main()
{
    Handle a = new Page(100), none;
    {
        Handle b = a, c;
        c = c = b;
        printf("%u\n", a.shared());
        c->words += 5;
        printf("%u %u %d %d\n", a.shared(), c.shared(), (*a).words, (*c).words);
        printf("%d", b->words--);
    }
    if (a && !none) a = none;
    printf("%s\n", a ? "held" : "empty");
    return 0;
}
