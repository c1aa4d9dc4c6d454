// flags: -Wall
struct Buffer { int* cells; Buffer(); ~Buffer(); };
struct Label { const char* text; ~Label(); };
struct Widget { Widget* parent; virtual ~Widget(); };

void copy(Buffer& buffer, Label& label, Widget& widget) {
    Buffer second = buffer; // warning
    Label other = label;
    Widget twin = widget;
}
