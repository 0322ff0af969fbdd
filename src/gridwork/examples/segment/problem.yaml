name:
  en: The Best Days
  ru: Лучшие дни
limits:
  time_limit: 1
  memory: 256
