// The formatter of a thread's id [thread.thread.id].
#pragma once

namespace std {

template <__glassc::format_character Char> struct formatter<thread::id, Char> {
    constexpr const Char* parse(basic_format_parse_context<Char>& context) { return spec_.parse(context, "", ""); }
    template <class Out> Out format(thread::id id, basic_format_context<Out, Char>& context) const {
        basic_ostringstream<Char> stream;
        stream.imbue(locale::classic());
        stream << id;
        size_t start = context.out().text->size();
        context.out().text->append(stream.str());
        return spec_.pad(context, start, '>');
    }

private:
    __glassc::format_spec<Char> spec_;
};

} // namespace std
