struct Counter { static int total = 0; }; // error
