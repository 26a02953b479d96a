/** An app that embeds Taiyaku. */
module com.example.embed {
  requires org.taiyaku;
}
