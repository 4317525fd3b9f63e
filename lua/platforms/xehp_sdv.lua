return {
  description = "Xe-HP software development vehicle",
  extends = "tgllp",
  xe_hp_or_later = true,
  short_payload_header = true,
}
