public class Main {
  public static void main(String[] args) throws Exception {
    System.out.write(new byte[] {(byte) 0xe0, 0, (byte) 0xc3});
    System.out.flush();
    Thread.sleep(20);
    System.out.write(0xa9);
    System.out.flush();
  }
}
