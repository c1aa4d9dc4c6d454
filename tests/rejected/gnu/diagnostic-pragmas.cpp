#pragma GCC diagnostic ignored "-Wmultichar"
int silent = 'ab';
#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wmultichar"
int fatal = 'cd'; // error
#pragma GCC diagnostic pop
int silent_again = 'ef';
#pragma GCC diagnostic warning "-Wmultichar"
int loud = 'gh'; // warning
