void f(int a[]) { for (int x : a) { } } // error
