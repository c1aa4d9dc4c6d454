#include <boost/spirit/include/phoenix.hpp>
#include <boost/spirit/include/qi.hpp>
#include <iostream>

namespace qi = boost::spirit::qi;
using Position = std::string::const_iterator;

struct Calculator : qi::grammar<Position, int(), qi::space_type> {
    qi::rule<Position, int(), qi::space_type> sum, product, factor;

    Calculator() : base_type(sum) {
        using qi::_1;
        using qi::_val;
        sum = product[_val = _1] >> *('+' >> product[_val += _1]);
        product = factor[_val = _1] >> *('*' >> factor[_val *= _1]);
        factor = qi::int_[_val = _1] | '(' >> sum[_val = _1] >> ')';
    }
};

int main() {
    for (const std::string text : {"2 * (3 + 4) + 1", "(5", "6 7"}) {
        Position position = text.begin();
        int value = 0;
        bool is_parsed = qi::phrase_parse(position, text.end(), Calculator(), qi::space, value);
        std::cout << is_parsed << ' ' << value << ' ' << text.end() - position << '\n';
    }
}
