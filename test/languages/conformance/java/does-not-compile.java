public class Main {
  int one;
  int two = );
}
