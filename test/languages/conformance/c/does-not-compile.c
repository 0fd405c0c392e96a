int one;
int two;
int main(void) { return ); }
