# Types that several services use. docs/catalogue.md gives the format.
tags:
  .: {identity: [key]}
