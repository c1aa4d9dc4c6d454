// status: 201
#define BOOST_TEST_MODULE stack
#include <boost/test/included/unit_test.hpp>

struct Filled {
    std::vector<int> items{1, 2, 3};
    ~Filled() { std::cout << "left " << items.size() << '\n'; }
};

BOOST_FIXTURE_TEST_CASE(pops, Filled) {
    items.pop_back();
    BOOST_TEST(items.back() == 2);
    BOOST_CHECK_THROW(items.at(2), std::out_of_range);
}

BOOST_FIXTURE_TEST_CASE(fails, Filled) {
    BOOST_TEST(items.front() + 1 == 5);
    BOOST_CHECK_CLOSE(1.0, 1.5, 1);
}
